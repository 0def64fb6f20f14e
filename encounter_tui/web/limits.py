"""What one server takes, well above any real table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    pages: int = 64
    """Those that are open on the game."""
    per_seat: int = 16
    connections: int = 200
    """Besides those of the open pages."""
    request_seconds: float = 10
    head_bytes: int = 16_384
    body_bytes: int = 32_768
    burst: int = 200
    """Requests at once from one seat, or from one address that has none."""
    per_second: float = 20
    """After the burst."""
    beat_seconds: float = 5
    silent_seconds: int = 15
    """For how long a page may take nothing of what it is sent."""
