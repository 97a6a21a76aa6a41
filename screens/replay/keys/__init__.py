"""The replay screen's keys."""
