"""The terminal itself: reading its keys, and sending it the frame."""
