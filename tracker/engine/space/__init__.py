"""What stands between two points, and the shortest way round it. It knows of no fight or game.

`shapes` has the segment, `index` finds shapes by place, `sight` works out what a point can see,
`corners` and `graph` hold the places at which a route may turn, `rings` tells when there can be
none, and `search` finds it.
"""
