"""The map: its terrain, what stands between two points, and the shortest way round it."""
