"""What the screens show and offer, as plain data."""
