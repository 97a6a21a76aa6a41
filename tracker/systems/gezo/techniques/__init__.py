"""Techniques, their clauses and their phases (lines 270-290)."""
