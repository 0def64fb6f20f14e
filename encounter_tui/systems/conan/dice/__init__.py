"""The d20s of a test: who rolls them, what modifies them, and what they come to."""
