"""Plain data for a screen to draw or a script to answer. It names no game."""
