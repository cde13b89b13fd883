"""Running from power-on: systemd units and the kiosk."""
