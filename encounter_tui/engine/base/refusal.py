"""The one way in which a command or a file is turned down."""


class Refusal(Exception):
    """Names the thing, the cause and the way out. `code` is for scripts, and never changes."""

    def __init__(self, code: str, message: str, *, forceable: bool = False) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.forceable = forceable
