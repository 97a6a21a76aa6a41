"""Picking gear for a sheet, and making, changing and deleting the GM's own."""
