"""What the page may send. Each is one JSON object, whose `do` names it."""

from typing import Annotated

from msgspec import Meta, Struct


class Tap(Struct, tag_field="do", tag=str.lower, kw_only=True):
    id: Annotated[str, Meta(max_length=64)] = ""
    """The same on a retry, so that it is carried out once."""


class Take(Tap):
    """A choice. With `typed`, `line` is a pick list's stem and that is the answer."""

    line: str
    moment: str
    asks: bool = False
    first: str = ""
    ruling: bool = False
    trail: tuple[str, ...] = ()
    typed: str | None = None
    verbatim: bool = False


class Say(Tap):
    text: str
    to: str = ""
    """A seat, for a whisper."""


class Undo(Tap):
    moment: str
    last: str
    """The text of the latest entry that the page showed."""


class Odds(Tap):
    moment: str


class Sheet(Tap):
    who: str


class Story(Tap):
    most: Annotated[int, Meta(ge=1, le=5000)]


class Missed(Tap):
    """What has happened since this seat left. Only the first page to come back is told."""


class Menu(Tap):
    """The commands that can be used now."""


class Seats(Tap):
    """Those who can be whispered to."""


AnyTap = Take | Say | Undo | Odds | Sheet | Story | Missed | Menu | Seats
