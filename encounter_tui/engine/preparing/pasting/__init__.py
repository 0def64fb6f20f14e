"""Reading stat blocks that are pasted as text: what is the same in every game."""
