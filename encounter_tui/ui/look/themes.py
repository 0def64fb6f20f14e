"""Themes: one TOML file each, giving a style to each role that text can have."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from rich.errors import StyleSyntaxError
from rich.style import Style

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import Problem
from encounter_tui.engine.names import fold_key, nearest
from encounter_tui.engine.text import printable
from encounter_tui.store import folders
from encounter_tui.store.text import toml
from encounter_tui.store.writing import write_text

ROLES = (
    *("plain", "dim", "strong", "hero", "foe", "good", "warn", "bad"),
    *("border", "title", "focus", "key", "bar", "selected", "cursor", "found", "note", "secret"),
)
INK, PAPER = "qr-ink", "qr-paper"
"""The two shades of a QR code, which a camera needs the same in every theme."""
DEFAULT, FEW_COLOURS = "dark", "16-colour"


class Theme:
    def __init__(self, name: str, about: str, styles: dict[str, Style], *, colours: bool = True) -> None:
        self.name = name
        self.about = about
        self.styles = styles
        # With no colours, the terminal's own text is taken to be the lighter.
        ink = Style(color="#ffffff", bgcolor="#000000") if colours else Style()
        self._mixed = {INK: ink, PAPER: ink + Style(reverse=True)}

    def style(self, roles: str) -> Style:
        """`plain`, with each of the roles laid over it in turn."""
        if roles not in self._mixed:
            self._mixed[roles] = Style.chain(*(self.styles[role] for role in ("plain", *roles.split())))
        return self._mixed[roles]

    def colourless(self) -> "Theme":
        """For NO_COLOR: weight and reverse video alone."""
        bold = ("strong", "title", "key", "bad")
        styles = {
            role: Style(bold=role in bold or None, reverse=role in ("focus", "selected", "cursor") or None)
            for role in ROLES
        }
        return Theme(self.name, self.about, {**styles, "found": Style(underline=True, bold=True)}, colours=False)


def paths() -> dict[str, Path]:
    """The bundled themes, then the GM's own, which replace any of the same name."""
    places = (folders.bundled("themes"), folders.config() / "themes")
    found = (path for place in places for path in sorted(place.glob("[!.]*.[tT][oO][mM][lL]")))
    return {printable(path.stem): path for path in found}


def load(name: str) -> Theme:
    known = paths()
    name = _spelled(name, known)
    if name not in known:
        raise Refusal("unknown-name", f'There is no theme "{printable(name)}". {nearest(name, known)}')
    return _read(name, known[name])


def _spelled(typed: str, known: Collection[str]) -> str:
    """The known name that differs only in case, spaces or spelling; or else what was typed."""
    return typed if typed in known else next((name for name in known if fold_key(name) == fold_key(typed)), typed)


def bundled(name: str) -> Theme:
    return _read(name, folders.bundled("themes") / f"{name}.toml")


def _read(name: str, path: Path) -> Theme:
    ours = path.parent == folders.bundled("themes") and path.is_file()
    document = toml.read_bundled(path) if ours else toml.read(path)
    keys = ("about", "base", "styles")
    tables = {_spelled(key, keys): value for key, value in document.tables.items()}
    about, base, given = tables.pop("about", ""), tables.pop("base", None), tables.pop("styles", {})
    problems = [Problem((key,), f'A theme has no key "{key}". {nearest(key, keys)}') for key in tables]
    problems += toml.twice(document.tables)
    bases = [each.stem for each in folders.bundled("themes").glob("*.toml")]
    if base is not None and (base := _spelled(str(base), bases)) not in bases:
        problems.append(Problem(("base",), f'"{base}" is no bundled theme. {nearest(str(base), bases)}'))
    if not isinstance(given, dict):
        raise document.refusal([*problems, Problem(("styles",), "This must be a table: write [styles].")])
    styles = {}
    problems += toml.twice(given, "styles")
    for typed, text in given.items():
        role = _spelled(typed, ROLES)
        try:
            styles[role] = Style.parse(str(text)).update_link(None)
        except StyleSyntaxError:
            problems.append(Problem(("styles", role), f'"{text}" is no style. Write one like "bold #ff8800 on black".'))
        if role not in ROLES:
            problems.append(Problem(("styles", role), f'There is no role "{role}". {nearest(role, ROLES)}'))
    if problems:
        raise document.refusal(problems)
    if len(styles) < len(ROLES):
        styles = {**bundled(base or DEFAULT).styles, **styles}
    return Theme(name, printable(str(about)), styles)


def _memory(seat: str | None) -> Path:
    """Where the GM's choice is kept, or a remote seat's, whose name need not be fit for a file."""
    if seat is None:
        return folders.config() / "theme"
    return folders.config() / "seat-themes" / f"{crc32(seat.encode()):08x}"


def usual() -> str:
    """The theme that suits this terminal."""
    many = os.environ.get("COLORTERM") or any(
        sign in os.environ.get("TERM", "256") for sign in ("256", "direct", "kitty")
    )
    return DEFAULT if many else FEW_COLOURS


def remembered(seat: str | None = None) -> str | None:
    with suppress(toml.BadFile):
        return toml.read_text(_memory(seat)).strip()
    return None


def remember(name: str, seat: str | None = None) -> None:
    with suppress(OSError):  # writing then fails, and says why
        _memory(seat).parent.mkdir(parents=True, exist_ok=True)
    write_text(_memory(seat), f"{name}\n", overwrite=True)
