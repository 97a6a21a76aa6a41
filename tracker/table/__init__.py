"""The one way to change an encounter."""

from tracker.table.table import Reply, Table

__all__ = ["Reply", "Table"]
