"""The text of the files that people write: decoded, read as TOML, put into our words, and written back."""
