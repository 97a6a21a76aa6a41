"""Gear, for the games that have tables of it: defining the GM's own, and handing it over."""
