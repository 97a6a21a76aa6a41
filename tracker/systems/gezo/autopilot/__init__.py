"""What a sensible fighter does next. None of it is in the rulebook."""
