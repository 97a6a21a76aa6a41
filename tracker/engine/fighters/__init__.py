"""What every game's fighters share: names, sheets, orders and the aftermath."""
