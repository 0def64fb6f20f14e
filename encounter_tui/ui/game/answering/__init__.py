"""Dialogs that answer a question with more than one pick."""
