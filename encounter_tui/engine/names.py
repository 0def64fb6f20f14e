"""Finding a thing by a name as people type it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeVar

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.text import listed

T = TypeVar("T")
_GAPS = re.compile(r"[\s_-]+")
_IGNORED = re.compile(r"""[\s_"'’-]+""")
_BETWEEN_NUMBERS = re.compile(r"""(?<=[0-9])[\s_"'’-]+(?=[0-9])""")
_STROKES = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"})
_SPELLINGS = {"armour": "armor", "vigour": "vigor", "manoeuvre": "maneuver", "defence": "defense"}


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without its case, spaces, hyphens, quotes and accents. Two numbers stay two: `rat1 2` is no Rat 12."""
    letters = name.casefold()
    if not letters.isascii():
        letters = "".join(c for c in unicodedata.normalize("NFKD", letters) if not unicodedata.combining(c))
    return _IGNORED.sub("", _BETWEEN_NUMBERS.sub(":", letters))


@lru_cache(maxsize=4096)
def fold_key(key: str) -> str:
    """As `fold`, for the game's own words, which may be spelled the British way."""
    folded = fold(key)
    for british, ours in _SPELLINGS.items():
        folded = folded.replace(british, ours)
    return folded


@lru_cache(maxsize=4096)
def fold_typed(name: str) -> str:
    """As `fold_key`, with plain letters for those that few keyboards have. Sølvi and Solvi are still two names."""
    return fold_key(name).translate(_STROKES)


@lru_cache(maxsize=4096)
def _tails(name: str) -> tuple[str, ...]:
    words = _GAPS.split(name)
    return tuple(fold(" ".join(words[start:])) for start in range(len(words)))


def begins(name: str, typed: str, *, unfinished: bool = False) -> bool:
    """Whether `typed` starts any word of `name`. A number must be whole, unless it is still being typed."""
    wanted = fold(typed)
    whole = wanted[-1:].isdigit() and not unfinished
    for tail in _tails(name):
        meant = tail if tail.startswith(wanted) or tail.isascii() else tail.translate(_STROKES)
        if meant.startswith(wanted) and not (whole and meant[len(wanted) :][:1].isdigit()):
            return True
    return False


def quoted(name: str) -> str:
    """A name as one word of a command line."""
    name = name.replace('"', "")
    return name if re.fullmatch(r"[\w+-]+", name) else f'"{name}"'


def enquoted(name: str) -> str:
    """A name before a number, which might otherwise make it another's: Ghost with 2 dice is not Ghost 2."""
    return '"' + name.replace('"', "") + '"'


def slug(name: str) -> str:
    """A name as part of a file's."""
    return re.sub(r"\W+", "-", name.casefold()).strip("-")


def file_stem(name: str, usual: str) -> str:
    """A name as the whole of a file's, on any system: Windows keeps a few for its devices."""
    stem = slug(name)[:40] or usual
    return f"{stem}-{usual}" if re.fullmatch("con|prn|aux|nul|com[1-9]|lpt[1-9]", stem) else stem


def nearest(typed: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or else lists them."""
    from difflib import get_close_matches  # slow to import, and needed only for mistakes

    by_fold = {fold(name): name for name in known}
    if close := get_close_matches(fold(typed), by_fold, n=1):
        return f'Did you mean "{by_fold[close[0]]}"?'
    return f"Choose from {listed(by_fold.values(), 'or', most=30)}." if by_fold else "There are none."


def akin(typed: str, known: Iterable[str]) -> str | None:
    """The known name that a stranger is likeliest to stand for: Bow for Hunting Bow, or one that it is a slip for."""
    by_fold, tails = {fold(name): name for name in known}, _tails(typed)
    return next((by_fold[tail] for tail in tails if tail in by_fold), None) or slip(typed, by_fold.values())


def slip(typed: str, known: Iterable[str]) -> str | None:
    """The key that this is a slip of the pen for. Another word that only looks like one, such as "rules", is none."""
    from difflib import get_close_matches

    by_fold, word = {fold_key(name): name for name in known}, fold_key(typed)
    alike = [name for name in by_fold if name[:1] == word[:1] or name == word[1:] or name[1:] == word]
    alike += [name for name in by_fold if sorted(name) == sorted(word)]
    close = get_close_matches(word, alike, n=1, cutoff=0.74) or get_close_matches(word, by_fold, n=1, cutoff=0.83)
    return by_fold[close[0]] if close else None


def match(typed: str, known: Iterable[tuple[str, T]], what: str) -> T:
    """The one thing named exactly, or else by the start of one of its words."""
    pairs, word = list(known), fold(typed)
    found = (
        [pair for pair in pairs if fold(pair[0]) == word]
        or [pair for pair in pairs if fold_key(pair[0]) == fold_key(typed)]
        or [pair for pair in pairs if fold_typed(pair[0]) == fold_typed(typed)]
        or [pair for pair in pairs if word and begins(pair[0], typed)]
    )
    if len(found) == 1:
        return found[0][1]
    if found:
        raise Refusal("ambiguous", f'"{typed}" could be {listed((name for name, _ in found), "or")}. Say which.')
    raise Refusal("unknown-name", f'There is no {what} "{typed}". {nearest(typed, (n for n, _ in pairs))}')


def match_name(typed: str, known: Iterable[str], what: str) -> str:
    return match(typed, ((name, name) for name in known), what)


def exactly(typed: str, known: Iterable[str], what: str) -> str:
    """The known spelling of a name in a file, where a mere beginning is not enough."""
    names = list(known)
    for name in names:
        if fold_key(name) == fold_key(typed):
            return name
    raise Refusal("unknown-name", f'There is no {what} "{typed}". {nearest(typed, names)}')


def spelled(name: str) -> str:
    """One of a game's own words as a key: `ranged-weapons` is written `ranged_weapons`."""
    return re.sub("[ -]", "_", name) if re.fullmatch("[a-z0-9 -]+", name) else name


def name_of(text: str) -> str:
    name = " ".join(text.split())
    if not fold(name):
        raise Refusal("bad-name", "A name needs at least one letter, digit or sign.")
    if len(name) > limits.NAME:
        raise Refusal("bad-name", f"A name may have up to {limits.NAME} characters, and this has {len(name)}.")
    return name
