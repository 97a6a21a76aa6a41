// A seat's page starts here. The secret stays in the address, so that reloading keeps the seat.

function takeSeat() {
  const connection = new Connection(location.hash.slice(1), () => {
    drawStatus(connection);
    if (!connection.seat) return;
    units.feet = connection.seat.feet;
    document.body.classList.add("seated");
    dock.show(connection.seat);
    alerts.show(connection.seat, dock.hasJustActed);
  });
  const dock = new Dock(connection);
  const alerts = new Alerts();
  addEventListener("hashchange", () => location.reload());
  connection.start();
}

takeSeat();
