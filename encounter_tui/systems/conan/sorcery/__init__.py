"""Sorcery: casting a spell, meeting one, and those that last."""
