"""Running a command as a rule, with its dice and questions."""
