"""The steps of an encounter, as diffs between snapshots."""
