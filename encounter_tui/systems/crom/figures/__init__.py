"""The figures on the table: their pools, what they hold, the hits that they take, and their stat blocks."""
