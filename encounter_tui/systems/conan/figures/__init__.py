"""Who and what is in a fight: people, ships and ground, what bears on them, and what they have to spend."""
