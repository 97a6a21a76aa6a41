"""The players' screen, which follows a shared fight."""
