"""Stat blocks and the library: making a character, reading one, writing it back, and changing a stat in play."""
