"""Things that a file or the GM names, such as timers and trials."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import msgspec

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import begins, fold, match_name
from encounter_tui.engine.params import Context, Param, Pick, Word, name_of

R = TypeVar("R", bound=Record)


class Named(Record):
    """A table in a file."""

    name: str

    def grown(self, kind: type[R], **more: Any) -> R:
        """The live thing, which has this table's fields and more."""
        return kind(**{**msgspec.structs.asdict(self), **more})


N = TypeVar("N", bound=Named)


def by_name(layout: Layout, key: str, blocks: Iterable[N]) -> dict[str, N]:
    found: dict[str, N] = {}
    seen: set[str] = set()
    for at, block in enumerate(blocks):
        if fold(block.name) in seen:
            layout.problem((key, at, "name"), f'"{block.name}" is here twice. Rename one.')
        else:
            found[block.name] = block
            seen.add(fold(block.name))
    return found


def check_new(name: str, taken: Iterable[str]) -> None:
    if fold(name) in map(fold, taken):
        raise Refusal("name-taken", f'"{name}" is already here. Choose another name.')


@dataclass(frozen=True, eq=False, repr=False)
class OldOrNew(Pick):
    """A name on offer, by the start of any of its words, or else a new one. It ends at a word that fits `until`."""

    open: bool = True
    until: str = "[0-9].*"

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        def ends(word: Word) -> bool:
            return word.bare and bool(re.fullmatch(self.until, word.text, re.IGNORECASE))

        if self.optional and ends(words[0]):
            raise Refusal("bad-name", f'"{words[0].text}" is no name.')
        taken = next((at for at in range(1, len(words)) if ends(words[at]) or not words[0].bare), len(words))
        typed = name_of(" ".join(word.text for word in words[:taken]))
        known = [name for name, _ in self.candidates(context)]
        # A quoted name is meant to the letter, so that Gate can be made beside Gatehouse.
        fits = [name for name in known if fold(name) == fold(typed) or (words[0].bare and begins(name, typed))]
        return match_name(typed, fits, self.what) if fits else typed, taken


class OneWord(Param):
    """One word as it was typed, where a sign matters: `-1` is not `1`."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return name_of(words[0].text).casefold(), 1
