"""Hosting from inside the game: the server, invitations, and who plays whom."""
