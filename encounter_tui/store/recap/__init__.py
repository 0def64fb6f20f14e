"""A transcript cut down to its story. It is made from a seat's own entries, so it gives away no secret."""
