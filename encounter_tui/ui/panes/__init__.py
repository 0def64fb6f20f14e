"""The panes of a game, each drawn from plain data into lines."""
