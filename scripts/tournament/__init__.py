"""Simple scripted tactics against the autopilot, in mirror duels."""
