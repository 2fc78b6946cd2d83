"""The kinds of joint, one folder each. A folder holds everything that differs by kind.

Its `joint.py` implements the interface of `kit/joint.py`, through which all other code works with it.
"""
