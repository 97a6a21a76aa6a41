"""Saved encounters: their files, backups and repair."""
