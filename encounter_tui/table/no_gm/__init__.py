"""Play with no GM: the app stands in, and the heroes are shared out among the seats."""
