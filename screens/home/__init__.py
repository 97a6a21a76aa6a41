"""The home screen: the saved fights, and the ways to begin another.

It is the first thing drawn, so it imports no rule system and no other screen until one is needed.
"""
