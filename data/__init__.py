"""Each rule system's tables, manual, ready-made fighters and demo."""
