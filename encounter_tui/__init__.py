"""Run a tabletop fight from a terminal."""
