"""Preparing a fight in the app. What it offers comes from each game's declared file keys and library."""
