"""The panes that the fight, replay and watch screens share."""
