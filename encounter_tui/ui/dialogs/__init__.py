"""What opens on a page and takes its keys: lists and questions."""
