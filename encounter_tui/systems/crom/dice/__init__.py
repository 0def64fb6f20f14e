"""Dice from a pool: committing, burning and rolling them, a total to reach, and the odds."""
