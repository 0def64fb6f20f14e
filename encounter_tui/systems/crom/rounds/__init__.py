"""A round: the splits and bids, the deck with its hazard cards, and the dice that come back."""
