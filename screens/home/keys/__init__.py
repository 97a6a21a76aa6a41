"""The home screen's keys."""
