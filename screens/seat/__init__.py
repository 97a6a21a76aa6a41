"""A player's seat: the fight screen, over a host."""
