"""Seats in a browser."""
