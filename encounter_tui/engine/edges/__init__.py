"""Where a step meets the world: the seat that gives it, the shelf that it reads, its events and its saved form."""
