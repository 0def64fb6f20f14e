"""Plain tactics, which play the foes in a live game and every side of a simulated fight."""
