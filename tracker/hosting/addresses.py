"""Where the host listens, and the address at which players find it."""

import socket
from contextlib import suppress

from tracker.engine.errors import Refusal

LOOPBACK = "127.0.0.1"
USUAL_PORT = 5864  # LUNG, on a phone's keys.
# It is kept for examples, so it leads nowhere but by way of the default route.
BEYOND_THE_NETWORK = "192.0.2.1", 9


def listen(port: int | None, last_port: int, lan: bool) -> socket.socket:
    """With no port given, it is the last one if that is free, so that the links still work."""
    address = "0.0.0.0" if lan else LOOPBACK
    if port is None:
        with suppress(OSError):
            return socket.create_server((address, last_port or USUAL_PORT))
    try:
        return socket.create_server((address, port or 0))
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise Refusal(f"Could not listen on port {port}: {cause}", "storage") from None


def url_of(listener: socket.socket, lan: bool) -> str:
    return f"http://{_own_address() if lan else LOOPBACK}:{listener.getsockname()[1]}/"


def _own_address() -> str:
    """Connecting a datagram socket sends nothing; it only asks which address would be used."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(BEYOND_THE_NETWORK)
        return str(probe.getsockname()[0])
    with suppress(OSError):
        return socket.gethostbyname(socket.gethostname())
    return LOOPBACK
