"""What a screen can be in the middle of: picking, typing, reading, aiming or answering."""
