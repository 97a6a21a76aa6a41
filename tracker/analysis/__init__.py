"""Statistics, simulation and exports. Nothing here changes a saved fight."""
