"""Who and what is in a fight: people, ships and ground, what they carry, and what they have to spend."""
