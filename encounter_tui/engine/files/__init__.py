"""From an encounter file's raw tables to a scene."""
