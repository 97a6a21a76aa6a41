"""The replay screen: stepping through a fight, branching from it, and amending it."""
