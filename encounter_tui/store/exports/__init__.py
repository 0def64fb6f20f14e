"""The shapes in which a transcript is written out."""
