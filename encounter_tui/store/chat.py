"""The transcript as messages for a chat."""

from collections.abc import Iterable

from encounter_tui.store import markdown
from encounter_tui.store.save import Entry

LIMIT = 2000


def pieces(entries: Iterable[Entry], *, brief: bool = False, title: str = "") -> list[str]:
    """Messages, each shorter than `LIMIT`."""
    text = markdown.render(entries, brief=brief, title=title)
    return [text[at : at + LIMIT - 1] for at in range(0, len(text), LIMIT - 1)]
