"""Initiative, phases and Actions; joining, escaping and Fate (lines 30-44 and 291-305)."""
