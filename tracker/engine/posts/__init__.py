"""The text to publish, for a game that is played on a forum or in a chat."""
