"""The log, for the GM and for the players."""
