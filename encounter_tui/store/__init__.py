"""Files: encounters, the library, saves and the Markdown export."""
