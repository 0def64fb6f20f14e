"""The commands of a game with no GM."""
