"""A final `for WHO`, after free text that may have a "for" of its own."""

from collections.abc import Sequence
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Context, Who, Word


class Payer(Who):
    """Words that name nobody stay a part of the argument `text`. So does a final `doom`."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        end = len(words) - (words[-1].text.casefold() == "doom")
        start = max((at + 1 for at, word in enumerate(words) if word.bare and word.text == "for"), default=0)
        try:
            who, taken = super().read(words[start:end], context, last=last) if start < end else (None, -1)
        except Refusal:
            who, taken = None, -1
        # A mere beginning of a name, as in "for a while", is too little to go by.
        letters = sum(len(word.text) for word in words[start:end])
        named = who is not None and taken == end - start and letters >= min(3, len(who.name))
        kept = [Word("for", " for"), *words]
        context.args["text"] += "".join(word.raw for word in ([*kept[:start], *words[end:]] if named else kept))
        return who if named else None, len(words)
