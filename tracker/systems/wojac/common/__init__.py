"""What every edition of WOJAC shares: bodies, gear, ground, hitting and wounds.

Nothing here knows about turns or action points. An edition brings its own clock, and subclasses
`Body`, `Battlefield`, `BodyRules`, `BodyViews` and `BodySystem`.
"""
