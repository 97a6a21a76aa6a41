"""The screen that plays a fight out many times."""
