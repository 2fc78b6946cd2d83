"""Measure, judge and widen the threads in files by other authors."""
