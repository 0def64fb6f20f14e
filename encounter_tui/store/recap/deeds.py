"""A scene's entries, gathered into deeds: each an action with what came of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from encounter_tui.engine.base.grammar import plural_verbs
from encounter_tui.engine.text import listed
from encounter_tui.store.recap import phrases
from encounter_tui.store.recap.sentences import BLOW, Clause, sentence
from encounter_tui.store.save import Entry

CLUE = re.compile(r"(?:(?P<who>.+?) finds?|Found:) (?P<clue>.+?)(?P<kind> \([a-z ]+\))?\.(?: (?P<text>.+))?")
_VERDICT = re.compile(r"(?:hits?|miss(?:es)?|pass(?:es)?|fails?|succeeds?|wins?)\b")
_ASIDE = re.compile(r"(?:uses?|spends?) ")


@dataclass(eq=False)
class _Deed:
    opening: Entry
    clauses: list[Clause] = field(default_factory=list)
    notes: list[Entry] = field(default_factory=list)
    rolling: bool = False
    """Dice have fallen for it, and nothing has come of them yet."""

    @property
    def actor(self) -> str:
        return self.clauses[0][0] if self.clauses else ""

    @property
    def undecided(self) -> bool:
        return self.opening.kind == "action" and not any(_VERDICT.match(said) for _, said in self.clauses[1:])


def told(entries: Sequence[Entry], names: frozenset[str], several: frozenset[str]) -> Iterator[Entry]:
    """One `action` for each deed, among the rounds and the notes."""
    gathering = _Gathering(names, several)
    for entry in entries:
        gathering.take(entry)
    for deed in _together(gathering.deeds):
        for text in _sentences(deed.clauses, names):
            yield Entry(deed.opening.step, deed.opening.action, "action", text)
        yield from deed.notes


def _together(deeds: Sequence[_Deed]) -> Iterator[_Deed]:
    """Those who come or go one after another share a sentence."""
    for way, run in groupby(deeds, key=_way):
        first, *rest = run
        if way and rest:
            yield _Deed(first.opening, [(listed(deed.actor for deed in (first, *rest)), way)])
        else:
            yield from (first, *rest)


def _way(deed: _Deed) -> str:
    """`join the scene in Yard`, if coming or going is the whole of it."""
    alone = len(deed.clauses) == 1 and not deed.notes and deed.actor and " and " not in deed.actor
    found = re.fullmatch("(join|leave)s?( the scene.*)", deed.clauses[0][1]) if alone else None
    return found[1] + found[2] if found else ""


def _sentences(clauses: Sequence[Clause], names: frozenset[str]) -> Iterator[str]:
    """One, unless it would then name someone three times."""
    while clauses:
        for most in range(len(clauses), 0, -1):
            text = sentence(clauses[:most])
            named = (name for name in names if text.count(name) > 2)
            if not any(len(re.findall(rf"(?<!\w){re.escape(name)}(?!\w| [0-9])", text)) > 2 for name in named):
                break
        yield text
        clauses = clauses[most:]


class _Gathering:
    def __init__(self, names: frozenset[str], several: frozenset[str]) -> None:
        self.deeds: list[_Deed] = []
        self._names = names
        self._several = several
        self._clues: set[str] = set()
        self._open: list[_Deed] = []
        """Those of this turn, the one that the latest result was for last."""

    def take(self, entry: Entry) -> None:
        if entry.kind in ("turn", "round"):
            self._open = []
            self.deeds += [_Deed(entry, notes=[entry])] if entry.kind == "round" else []
        elif entry.kind == "dice" and self._open:
            self._open[-1].rolling = self._open[-1].undecided and len(self._open[-1].clauses) == 1
        elif entry.kind == "cancelled":
            self._call_off(entry)
        elif entry.kind in ("note", "secret") and phrases.retold(entry):
            self.deeds.append(_Deed(entry, notes=[entry]))
        elif entry.kind in ("action", "result", "ruling"):
            self._event(entry)

    def _event(self, entry: Entry) -> None:
        text, notes = phrases.retold(entry), []
        if entry.kind == "result" and entry.text.partition(": ")[0] in self._clues:
            self.deeds.append(_Deed(entry, notes=[Entry(entry.step, entry.action, "note", entry.text)]))
            return
        if entry.kind == "result" and (clue := CLUE.fullmatch(entry.text)):
            self._clues.add(clue["clue"])
            if clue["text"]:
                text = entry.text[: clue.start("text") - 1]
                notes = [Entry(entry.step, entry.action, "note", clue["text"])]
        # An ability that acts by itself is only named, as `Fiend: Dread Creature`, and what it does follows.
        if not text or (entry.kind == "action" and text.partition(": ")[0] in self._names):
            return
        clauses = [self._clause(each) for each in self._split(text)]
        last = self.deeds[-1].clauses if self.deeds else []
        if len(last) == 1 and last[0][1].startswith("looks around") and clauses[0][1].startswith("searches"):
            last.clear()
            self._open = [deed for deed in self._open if deed.clauses]
        if not (deed := self._deed_for(entry, clauses[0])):
            self.deeds.append(deed := _Deed(entry))
        self._open = [*(each for each in self._open if each is not deed), deed]
        deed.clauses += clauses
        deed.notes += notes
        deed.rolling &= entry.kind == "action"

    def _split(self, text: str) -> list[str]:
        """A stop inside a name ends none."""
        spans = [found.span() for name in self._names if "." in name for found in re.finditer(re.escape(name), text)]
        stops = [found.end() for found in re.finditer(r"\. ", text)]
        cuts = [0, *(at for at in stops if not any(start < at <= end for start, end in spans)), len(text)]
        return [text[start:end].strip() for start, end in pairwise(cuts)]

    def _clause(self, text: str) -> Clause:
        who, said = phrases.parted(text, self._names)
        return who, plural_verbs(f" {said}")[1:] if who in self._several else said

    def _deed_for(self, entry: Entry, clause: Clause) -> _Deed | None:
        """The one that this belongs to, unless it begins its own."""
        who, said = clause
        mine = [deed for deed in self._open if deed.opening.action == entry.action]
        if entry.kind == "ruling":
            return None
        if entry.kind == "action":
            return mine[-1] if mine and _ASIDE.match(said) and mine[-1].rolling else None
        if _VERDICT.match(said):
            waiting = [deed for deed in mine if deed.undecided and deed.actor == who]
            of_a_blow = said.startswith(("hit", "miss"))
            if fitting := [deed for deed in waiting if bool(BLOW.match(deed.clauses[0][1])) == of_a_blow]:
                return fitting[-1]
            if of_a_blow and waiting:
                return None  # its declaration named someone hidden
        if mine and (mine[-1].opening.kind == "action" or mine[-1].actor == who):
            return mine[-1]
        return None

    def _call_off(self, entry: Entry) -> None:
        title = entry.text.partition("refunded: ")[2]
        who = phrases.parted(title or entry.text, self._names)[0]
        start = " ".join(title.removesuffix(".").split()[: len(who.split()) + 1])
        ours = [deed for deed in self._open if deed.opening.kind == "action" and deed.opening.action == entry.action]
        named = [deed for deed in ours if title and deed.opening.text.startswith(start)]
        if found := named or [deed for deed in ours if who and deed.actor == who and deed.undecided]:
            self._open.remove(found[-1])
            self.deeds.remove(found[-1])
