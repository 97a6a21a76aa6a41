"""Fog: what the party sees now, and the terrain that it remembers."""
