"""Changing stat blocks and scenes in a game that is under way."""
