"""An attack's qualities and size, as they are picked from a list or typed by hand, slips and all."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches

from encounter_tui.engine.names import fold
from encounter_tui.systems.conan.files import wording
from encounter_tui.systems.conan.sheet.qualities import QUALITIES, RATED
from encounter_tui.systems.conan.sheet.weapons import SIZES

MENTAL = "Mental"
_NAMES = {
    **wording.QUALITIES_AND_SIZES,
    **{f"{fold(name)}x": name for name in QUALITIES},
    **{"1handed": "1H", "2handed": "2H", "mental": MENTAL, "mentaldamage": MENTAL},
}
_MEANT = {
    **{"grapple": "Grappling", "parry": "Parrying", "pierce": "Piercing"},
    **{"stunning": "Stun", "throwing": "Thrown", "blind": "Blinding"},
}
_NOTHING = ("", "none", "–", "—")
_LONGEST = 200
_ONE = re.compile(
    r"\s*(?P<word>[12][ -]?h(?:anded)?\b|(?:(?:non|knock|one|two)[ -])?(?:mental damage|[^\W\d]+))(?: x\b)?"
    r"(?: ?[:(]? ?(?P<rating>[0-9]{1,2})(?![0-9h])\)?)?(?: ?\((?P<remark>[^()]*)\))?\s*",
    re.IGNORECASE,
)


@dataclass
class Qualities:
    named: dict[str, str] = field(default_factory=dict)
    """Each as a file writes it, by its name."""
    size: str = ""
    mental: bool = False
    guessed: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)

    def take(self, name: str, found: re.Match[str]) -> None:
        rating = int(found["rating"] or 0)
        if fold(found["word"]) not in _NAMES:
            self.guessed.append(f'{name}, for "{found["word"]}"')
        if found["remark"] or (rating and name not in RATED):
            self.left_out.append(f'the "{found["remark"] or rating}" of {name}')
        if name in RATED and not rating:
            self.guessed.append(f"{name} 1, since it has no rating")
        written = wording.quality(name, rating)
        if name == MENTAL:
            self.mental = True
        elif name in SIZES:
            self.size = self.size or name
            self.left_out += [f"a second size, {name}"] if self.size != name else []
        elif self.named.setdefault(name, written) != written:
            self.left_out.append(f"{written}, since it has {self.named[name]}")


def read(texts: Iterable[str]) -> Qualities:
    """A text may hold several, with any marks between them or none."""
    qualities = Qualities()
    for part in (part.strip() for text in texts for part in re.split(r"[,;/|&+]|\.(?![0-9])|\band\b", text)):
        if fold(part) in _NOTHING:
            continue
        found = list(_each(part)) if len(part) <= _LONGEST else []
        if not found or found[-1][1].end() < len(part):
            qualities.left_out.append(f'the quality "{part[:60]}"')
            continue
        for name, match in found:
            qualities.take(name, match)
    return qualities


def _each(part: str) -> Iterator[tuple[str, re.Match[str]]]:
    at = 0
    while (found := _ONE.match(part, at)) and (name := _meant(fold(found["word"]))):
        yield name, found
        at = found.end()


def _meant(word: str) -> str | None:
    if name := _NAMES.get(word) or _MEANT.get(word):
        return name
    alike = [known for known in _NAMES if known[0] == word[:1] and abs(len(known) - len(word)) <= 1]
    return next((_NAMES[close] for close in get_close_matches(word, alike, n=1, cutoff=0.8)), None)
