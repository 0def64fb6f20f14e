"""Free text in a command, and a final `for WHO` or `with WEAPON` after it, though the text may hold those words too."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Context, Pick, Who, Word, split


def unquoted(text: str) -> str:
    """Without quotes that hold the whole of it."""
    return words[0].text if len(words := split(text)) == 1 else text


@dataclass(frozen=True, eq=False, repr=False)
class Trailing(Pick):
    """Words that name nothing stay a part of the argument `text`. So does a final `doom`."""

    text: str = "text"

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if self.text not in context.args:
            return super().read(words, context, last=last)
        end = len(words) - (words[-1].text.casefold() == "doom")
        start = max((at + 1 for at, word in enumerate(words) if word.bare and word.text == self.after), default=0)
        try:
            found, taken = super().read(words[start:end], context, last=last) if start < end else (None, -1)
        except Refusal:
            found, taken = None, -1
        # A mere beginning of a name, as in "for a while", is too little to go by.
        letters = sum(len(word.text) for word in words[start:end])
        named = found is not None and taken == end - start and letters >= min(3, len(getattr(found, "name", found)))
        kept = [Word(self.after, f" {self.after}"), *words]
        context.args[self.text] += "".join(word.raw for word in ([*kept[:start], *words[end:]] if named else kept))
        return found if named else None, len(words)


@dataclass(frozen=True, eq=False, repr=False)
class Payer(Trailing, Who):
    pass
