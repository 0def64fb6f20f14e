"""Dice in any game: their faces, how they are typed, itemised sums and the ways in which they can fall."""
