"""The calibration print."""
