"""The base of a game's tactics, where they only choose command lines."""
