"""What someone may do besides closing and striking. Each is ruled out by a quick check before it is weighed."""
