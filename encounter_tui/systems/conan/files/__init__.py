"""Stat blocks: reading them, writing them back, and changing a stat in play."""
