"""A character sheet to fill in, for any game."""
