"""Every face of the program. Holds no rules. Internal."""
