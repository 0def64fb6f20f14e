"""The ground in inches, its cover and doors, and the garrisons that wait on it."""
