"""Each game's shipped data, and the GM's house rules on top."""
