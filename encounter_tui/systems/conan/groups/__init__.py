"""A group's test: several people test one skill, as one action."""
