"""What a figure does on its card: fighting, moving, casting and using items."""
