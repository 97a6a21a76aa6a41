"""Dice, and the sums that they go into."""
