"""WOJAC's current edition, in which a round is ten segments of a second."""
