"""Who a group's test is for: `everyone`, a side, a zone, a kind or a tag, or a list with commas."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import fold
from encounter_tui.engine.params import Context, Pick, Where, Who, Word, split
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.text import listed
from encounter_tui.procedures.facts import SIDES, labels, members
from encounter_tui.systems.conan.figures.people import Person

_PIECES = re.compile(r"""'[^']*'(?=,|\s|$)|(?:"[^"]*"|“[^”]*”|[^,\s])+|,""")
_SIDES = {"heroes": "the heroes", "foes": "the foes", "neutral": "the neutrals", "everyone": "everyone"}


class Party(Record):
    label: str
    ids: tuple[str, ...]


def _party(label: str, people: Sequence[Combatant]) -> Party:
    return Party(label=label, ids=tuple(who.id for who in people if isinstance(who, Person) and who.able))


def _groups(state: State) -> Iterator[tuple[str, Party]]:
    """The widest first. Zones come before kinds and tags."""
    for side in SIDES:
        yield side, _party(_SIDES[side], members(state, side))
    for zone in state.zones:
        yield zone, _party(f"everyone in {zone}", [who for who in state.present() if who.zone == zone])
    words = (word for who in (*state.present(), *state.roster.values()) for word in labels(who)[1:] if word)
    for word in dict.fromkeys(words):
        # A kind's name would give away one of them who is hidden.
        seen = [who for who in members(state, word) if who.able and not who.hidden]
        yield word, _party(listed(seen, most=3) or "someone", members(state, word))


def worth_listing(state: State) -> list[tuple[str, str]]:
    """For a pick list: the sides and zones that hold several people."""
    found: dict[tuple[str, ...], str] = {}
    for name, party in _groups(state):
        if name in (*SIDES, *state.zones) and len(party.ids) > 1:
            found.setdefault(party.ids, name)
    return [(name, listed((state.combatants[id].name for id in ids), most=6)) for ids, name in found.items()]


class _One(Pick):
    """One entry of the list. A person's own name comes first."""

    def known(self, context: Context) -> list[tuple[str, Any]]:
        state = context.state
        found = {fold(who.name): (who.name, _party(str(who), [who])) for who in state.present()}
        for name, party in _groups(state):
            found.setdefault(fold(name), (name, party))
        return list(found.values())

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        try:
            return super().read(words, context, last=False)
        except Refusal:
            if (name := words[0].text.casefold()) in context.system.conditions:
                return _party(f"everyone {name}", members(context.state, name)), 1
            raise


_ONE, _PLACE = _One("group", noun="combatant, side or zone"), Where("place", or_who=True)


def _pieces(words: Sequence[Word], context: Context) -> list[tuple[int, Word]]:
    """Each word with its commas set apart, and the number of words that it ends."""
    raws = [word.raw for word in words]
    # What is typed at a pick list comes in one pair of quotes.
    if words[0].raw.strip() == f'"{words[0].text}"' and not _names_one(words[0], context):
        raws[0] = words[0].text
    return [(at + 1, word) for at, raw in enumerate(raws) for piece in _PIECES.findall(raw) for word in split(piece)]


def _names_one(word: Word, context: Context) -> bool:
    try:
        _ONE.read([word], context, last=False)
    except Refusal:
        return False
    return True


def _entry(words: list[Word], context: Context) -> tuple[Party, int]:
    """`heroes`, `heroes in Yard`, or `everyone near Hag`, who are the others in her zone."""
    party, taken = _ONE.read(words, context, last=False)
    if len(words) < taken + 2 or (how := words[taken].raw.casefold()) not in ("in", "near"):
        return party, taken
    place, more = _PLACE.read(words[taken + 1 :], context, last=False)
    zone, apart = (place, None) if isinstance(place, str) else (place.zone, place.id)
    ids = tuple(id for id in party.ids if context.state.combatants[id].zone == zone and id != apart)
    where = f"{how} {place}" if not apart else f"in {zone}" if zone else "nearby"
    return Party(label=f"{party.label} {where}", ids=ids), taken + 1 + more


def read_party(words: Sequence[Word], context: Context) -> tuple[Party, int]:
    pieces, parties, at = _pieces(words, context), list[Party](), 0
    while True:
        rest = [word for _, word in pieces[at:]]
        if not (rest := rest[: next((end for end, word in enumerate(rest) if word.raw == ","), None)]):
            raise Refusal("missing-argument", "A name is missing from the list. Write it like `Amra, Odo`.")
        party, taken = _entry(rest, context)
        parties.append(party)
        at += taken
        if at == len(pieces) or pieces[at][1].raw != ",":
            break
        at += 1
    if at < len(pieces) and pieces[at][0] == pieces[at - 1][0]:
        raise Refusal("extra-argument", f'"{pieces[at][1].text}" has no place here. Put a comma between names.')
    ids = tuple(dict.fromkeys(id for party in parties for id in party.ids))
    return Party(label=listed((party.label for party in parties), most=3), ids=ids), pieces[at - 1][0]


class Several(Who):
    """A Party."""

    @property
    def typed(self) -> bool:
        return True

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        return worth_listing(context.state)

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return read_party(words, context)


class OneOrSeveral(Who):
    """A combatant, wherever the words name one; and otherwise a Party."""

    @property
    def several(self) -> bool:
        return True

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        try:
            one, taken = super().read(words, context, last=last)
        except Refusal as refusal:
            if refusal.code != "unknown-name":
                raise
            return read_party(words, context)
        if words[taken - 1].raw.endswith(",") or any(word.text.startswith(",") for word in words[taken:][:1]):
            try:
                party, more = read_party(words, context)
            except Refusal:
                # A name may hold a comma of its own.
                if "," not in one.name:
                    raise
            else:
                return (party, more) if len(party.ids) > 1 or "," not in one.name else (one, taken)
        return one, taken
