"""The command language: words, the kinds of argument, and declared commands."""
