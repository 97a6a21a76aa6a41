"""The fight screen: setting a fight up and playing it."""
