"""A game's numbers, and reading those that an earlier version saved."""
