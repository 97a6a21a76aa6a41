"""What every screen is built from: the base screen, keys, modes, drawing and the terminal."""
