"""What every page stands on: its stack of dialogs, its keys and a seat's settings."""
