"""As much English as it takes for a group's name to have a plural verb."""

import re
from functools import lru_cache
from typing import Literal

_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_NO_VERBS = ("as", "its", "his", "this", "plus", "minus", "towards", "always", "yours", "theirs", "perhaps")
ADVERBS = "(?:(?:no longer|now|never|also|still|already|then) )?"


@lru_cache(maxsize=1024)
def number_of(name: str) -> Literal["one", "several", "either"]:
    """What a name sounds like. `Giant rats` are several, but `Slingers` and `Anders` could be either."""
    words = re.findall(r"[^\W\d_]+", re.split(r" (?:of|with|in|from|on|at|the) |[,(]", name)[0])
    if not words or not re.search("(?<![siuo])s$|men$|folk$|^(?:people|children|dead|mice)$", words[-1].casefold()):
        return "one"
    return "several" if words[1:] and words[-1].islower() else "either"


def plural_verb(verb: str) -> str:
    """`takes` as `take`. Any other word is left alone."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb in _NO_VERBS or not re.search("[^s]s$", verb):
        return verb
    if re.search("..[^aeiou]ies$|^(?:tr|fl|cr)ies$", verb):
        return verb[:-3] + "y"
    return verb[:-2] if re.search("(?:ss|sh|ch|x|zz|focus)es$", verb) else verb[:-1]


def plural_verbs(said: str) -> str:
    """What follows a plural subject, with its verb made to agree, and any more of its verbs in that sentence."""
    if not (first := re.match(f" {ADVERBS}([a-z]+|Defends)\\b", said)):
        return said
    rest, stop, after = said[first.end() :].partition(". ")
    more = f"((?:, (?:and|but|so)| and(?= (?:is|has|does|takes) )) {ADVERBS})([a-z]+)\\b"
    rest = re.sub(more, lambda found: found[1] + plural_verb(found[2]), rest)
    return said[: first.start(1)] + plural_verb(first[1]) + rest + stop + after
