"""Marching: the party walks as one between fights, until it meets someone."""
