"""Damage, armour, wounds, healing and objects (lines 183-230 and 258-265)."""
