"""What every rule system shares: state, commands, dice, history and views. Does no I/O."""
