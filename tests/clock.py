"""The clock that stamps steps, in a test's hands."""

HOUR = 3600
DAY = 24 * HOUR
WEEK = 7 * DAY


class Clock:
    at = 1_750_000_000

    def wait(self, seconds):
        self.at += seconds
