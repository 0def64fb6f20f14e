"""The game as one seat sees it: the board for a screen, and the `state` answer for a script."""
