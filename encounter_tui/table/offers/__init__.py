"""What a screen offers a seat, and where its lists start."""
