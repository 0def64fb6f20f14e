"""What one server takes, well above any real table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    connections: int = 64
    per_seat: int = 16
    logins: int = 100
    """Connections that have yet to show a key or a code."""
    login_seconds: float = 120
    typed_per_minute: int = 250_000
    """Bytes from one screen."""
    columns: int = 1000
    rows: int = 300
