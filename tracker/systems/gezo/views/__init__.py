"""What the fight screen offers and shows."""
