"""What the exported replay and a seat's page share: the map, the fighters and the sheet."""
