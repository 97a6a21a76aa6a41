"""The calls of the `lunge` command, a module for each kind."""

import argparse
from typing import TypeAlias

Calls: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"
