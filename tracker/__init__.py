"""The rules, the history and the files: everything but the screens. Internal."""
