"""What a game may offer for preparing a fight. Play needs none of it."""
