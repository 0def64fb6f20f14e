"""What the page in `static/` shows, and what its taps do. It knows no game, and nothing of HTTP."""
