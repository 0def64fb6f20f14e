"""What a scenario sets for the heroes: markers to turn over, and a summoning to stop."""
