"""Dodging, grazing, blocking, parrying and redirecting (lines 133-179)."""
