"""Tools for maintainers, run as `python -m scripts.NAME`. None of them is shipped."""
