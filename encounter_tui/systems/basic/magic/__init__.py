"""Casting spells, and what they leave behind."""
