"""The GM's side of the players' seats. None of it is imported until a fight has seats."""
