"""The GM's own characters and templates."""
