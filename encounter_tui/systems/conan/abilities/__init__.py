"""Abilities in play: taking one that is on offer, and what follows from those that act after the dice."""
