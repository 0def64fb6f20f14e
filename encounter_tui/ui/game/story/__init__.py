"""Reading the transcript: searching, mending and exporting it, and what was missed."""
