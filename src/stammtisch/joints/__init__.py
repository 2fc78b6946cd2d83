"""The kinds of joint, one folder each. A folder holds everything that differs by kind.

Each folder's `joint.py` implements the interface of `kit/joint.py`, which all other code uses.
"""
