"""Tiles, running, jumping, falling and swimming (lines 231-252)."""
