"""Attacks, pressure, feints, trades, clashes, grabs and throws (lines 56-132)."""
