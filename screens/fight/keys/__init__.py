"""The fight screen's keys, a module for each group in its help."""
