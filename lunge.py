"""`python -m lunge`, for when the `lunge` command is not on the PATH."""

import sys

from screens.cli import main

if __name__ == "__main__":
    sys.exit(main())
