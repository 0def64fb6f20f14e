"""A blow: its combat dice, what modifies it, the soak against it, and the Harm that it does."""
