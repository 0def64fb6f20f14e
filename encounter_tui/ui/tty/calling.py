"""The bell and the window's title, by which a player who is looking elsewhere is called back."""

_KEEP_TITLE, _OLD_TITLE = "\x1b[22;2t", "\x1b]2;\x1b\\\x1b[23;2t"
"""A terminal that cannot keep a title is left with none."""


class Calling:
    def __init__(self) -> None:
        self._title = ""

    def changes(self, title: str, *, ring: bool = False) -> str:
        """What the terminal must be sent. With no title, the window gets its own back."""
        before, self._title = self._title, title
        if title == before:
            return "\a" * ring
        return "\a" * ring + (f"{_KEEP_TITLE * (not before)}\x1b]2;{title}\x1b\\" if title else _OLD_TITLE)
