"""Seats: the host that serves an encounter to its players, and the client that takes one."""
