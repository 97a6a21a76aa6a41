"""What one seat, or a stranger on the network, may ask of the host."""

BODY_BYTES = 8_192
LINE_LENGTH = 500
MENU_DEPTH = 10

REQUESTS_A_SECOND = 40  # For each link. A map cursor asks for a preview as it moves.
REQUESTS_AT_ONCE = 120
SCREENS_A_LINK = 8  # One more takes the place of the oldest.
CONNECTIONS = 400
CONNECTIONS_AN_ADDRESS = 200  # Everyone who comes through SSH has the same one.
STRANGER_SECONDS = 5  # A connection that has shown no secret by then is closed.
BODY_SECONDS = 5
WRITE_SECONDS = 20  # A screen that takes no more for so long is dropped, and comes back by itself.

HEARTBEAT_SECONDS = 10
REQUESTS_WAITING = 5  # For the GM, from each seat.
REQUESTS_REMEMBERED = 32  # For each seat, so that none acts twice.
POINTING_SECONDS = 30
LOG_LINES = 100
