"""Keeping a save safe from what happens to its file: kills, moves, copies and decay."""
