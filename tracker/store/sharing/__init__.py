"""The players' feed, and which encounter is shared to it."""
