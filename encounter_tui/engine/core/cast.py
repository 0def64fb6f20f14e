"""Bringing combatants and zones in, and taking them out."""

from collections.abc import Iterable
from typing import Any

from encounter_tui.engine import turns, zones
from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.conform import conformed
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.core.rulings import RULING
from encounter_tui.engine.edges.events import Arrived, Left, Renamed, Returned
from encounter_tui.engine.files import stock
from encounter_tui.engine.names import fold, match_name
from encounter_tui.engine.params import (
    Context,
    Leading,
    Name,
    Number,
    Pick,
    Text,
    Where,
    Who,
    dice_among,
    one_of,
    split,
)
from encounter_tui.engine.secrets import Screen
from encounter_tui.engine.specs import StatBlock
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed, printable
from encounter_tui.engine.views.queries import Answer, Query

RULES = Chapter()


def bring_in(step: Step, template: Combatant, copies: int = 1) -> list[Combatant]:
    """Adds copies who act last this round, unless it has yet to begin."""
    if step.state.part(Screen).up:
        template = template.but(hidden=True)
    step.state, added = stock.joined(step.state, template, copies)
    if step.state.acted:
        step.change(late=(*step.state.late, *(who.id for who in added)))
    where = f" in {added[0].zone}" if added[0].zone else ""
    step.say(f"{listed(added)} {'joins' if copies == 1 else 'join'} the scene{where}.")
    for who in added:
        step.emit(Arrived(who=who))
    return added


def stocked(context: Context) -> Iterable[tuple[str, str]]:
    """The file's names, then the library's."""
    roster = context.state.roster
    names = {fold(name): (name, "in this encounter") for name, who in roster.items() if not who.hero}
    for cast in context.system.casts:
        for name, table in sorted(context.shelf.entries(cast).items()):
            tags = (printable(str(tag)) for tag in stock.as_list(stock.given(table, "tags")))
            names.setdefault(fold(name), (name, " · ".join(("library", *tags))))
    heroes = {fold(name): (name, "a hero") for name, who in roster.items() if who.hero}
    return [*(each for key, each in names.items() if key not in heroes), *heroes.values()]


class Stock(Pick):
    """A name for `add`. The file's own come first, so a growing library never makes one ambiguous."""

    def read(self, words: Any, context: Context, *, last: bool) -> tuple[Any, int]:
        try:
            own = Pick(self.name, offers=lambda _: context.state.roster).read(words, context, last=last)
        except Refusal:
            return super().read(words, context, last=last)
        typed, rest = " ".join(word.text for word in words[: own[1]]), words[own[1] :]
        rest_is_count = all(word.text.isdigit() for word in rest) or dice_among(rest, context)
        if rest_is_count and (fold(own[0]) == fold(typed) or fold(typed) not in {fold(n) for n, _ in stocked(context)}):
            return own
        return super().read(words, context, last=last)


def template_of(step: Step, name: str) -> Combatant:
    """The stat block of that exact name, from the file or else the library."""
    if name in step.state.roster:
        return step.state.roster[name]
    for cast, kind in step.system.casts.items():
        if name in step.shelf.entries(cast):
            return stock.from_library(name, cast, kind, step.shelf)
    raise Refusal("unknown-name", f'There is no "{name}" in this encounter or the library.')


NEWCOMERS = (
    Stock("name", offers=stocked),
    Number(
        "count",
        optional=True,
        ask=True,
        unsaid="",
        low=1,
        high=limits.COMBATANTS,
        dice=True,
        offers=one_of("1", "2", "3", "4", "5"),
    ),
    Where("zone", after="in", optional=True, ask=True, unsaid="Where it starts"),
)


@RULES.command(
    "add",
    *NEWCOMERS,
    key="A",
    like=RULING,
)
def add(step: Step, name: str, count: int = 1, zone: str | None = None) -> None:
    """Bring in fresh copies of a name in the file or the library. They come last in this round's order."""
    template = template_of(step, name)
    step.change(roster={**step.state.roster, name: template})
    bring_in(step, template.starting_in(zone) if zone else template, count)


def read_fields(text: str) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for word in split(text):
        key, equals, value = word.text.partition("=")
        if not (key and equals and value):
            raise Refusal("bad-field", f'"{word.text}" is not FIELD=VALUE. Write it with no spaces, like side=heroes.')
        if stock.given(fields, key) is not None:
            raise Refusal("bad-field", f'"{key}" is given twice. Keep one.')
        fields[key] = [item.strip() for item in value.split(",")] if fold(key) == "gear" else value
    return fields


class _Stats(Leading):
    def query(self, context: Context) -> Query | None:
        """The zone, starting from that of whoever is acting."""
        state, fields = context.state, context.args.get(self.name)
        if not fields or len(state.zones) < 2 or {"zone", "aboard"} & set(map(fold, read_fields(fields))):
            return None
        zones = sorted(state.zones, key=lambda name: not (state.acting and name == state.acting.zone))
        return Query(title="where?", answers=tuple(Answer(label=name, gives={"zone": name}) for name in zones))


@RULES.command(
    "create",
    Name("name"),
    _Stats(
        "fields",
        optional=True,
        ask=True,
        unsaid="",
        label="pick a kind, or type FIELD=VALUE ...",
        offers=lambda c: (("side=foes", "Only a name: the rest is asked for when needed"), *c.system.examples),
    ),
    key="M",
    label="Make someone up",
    like=RULING,
)
def create(step: Step, name: str, fields: str = "") -> None:
    """Make up a combatant: `create Bravo side=foes damage=4`, with any keys of a file's stat block."""
    if stock.name_taken(step.state, name):
        raise Refusal("name-taken", f'"{name}" is already here. Choose another name, or `add` a copy.')
    cast, table = step.system.improvise(read_fields(fields))
    _make(step, conformed(stock.drawn_on({**table, "name": name}, cast, step.shelf), step.system.casts[cast]))


def _make(step: Step, block: StatBlock) -> None:
    name = block.name
    template = stock.built(block, stock.with_own(step.state, step.shelf))
    if block.zone:
        template = template.but(zone=match_name(block.zone, step.state.zones, "zone"))
    others = {key: each for key, each in step.state.roster.items() if fold(key) != fold(name)}
    step.change(roster={**others, name: template})
    bring_in(step, template, block.count or 1)


@RULES.command("bring", Text("stat_blocks", label="stat blocks, as JSON"), like=RULING, lengthy=True)
def bring(step: Step, stat_blocks: str) -> None:
    """Bring in whole stat blocks, as a paste does. They are in JSON, with a file's keys: `bring {"name": "Rat"}`."""
    cast, kind = next(iter(step.system.casts.items()))
    for table in _tables(stat_blocks):
        block = conformed(stock.drawn_on(table, cast, step.shelf), kind)
        if any(who.hero and fold(who.name) == fold(block.name) for who in step.state.present()):
            raise Refusal("name-taken", f'"{block.name}" is already here. Choose another name.')
        _make(step, block)


def _tables(text: str) -> list[dict[str, Any]]:
    import json  # not needed for the first paint

    try:
        found = stock.as_list(json.loads(text))
    except (ValueError, RecursionError):
        found = []
    if not 0 < len(found) <= limits.PASTED_BLOCKS or not all(isinstance(table, dict) for table in found):
        wanted = f'a JSON object such as {{"name": "Rat"}}, or a list of up to {limits.PASTED_BLOCKS}'
        raise Refusal("bad-value", f"`bring` takes {wanted}. To read a stat block as text, paste it in the fight.")
    return found


def _leave(step: Step, who: Combatant, **gone: bool) -> None:
    while (frame := step.state.frame) and frame.concerns(who.id):
        step.call_off()
    zones.disengage(step, who)
    step.emit(Left(who=step.update(who, **gone)))
    if step.state.turn == who.id and not step.state.stack:
        turns.finish(step)


@RULES.command("remove", Each("who"), key="X", like=RULING)
def remove(step: Step, who: Combatant) -> None:
    """Take someone out of the scene for good."""
    step.say(f"{who} leaves the scene.", "ruling")
    _leave(step, who, removed=True)


@RULES.command("away", Each("who", among=lambda c: (who for who in c.state.present() if not who.away)), like=RULING)
def away(step: Step, who: Combatant) -> None:
    """Let someone step out. Their turns are passed over until they are back."""
    if who.away:
        raise Refusal("no-change", f"{who} is already away. `back` returns them.")
    step.say(f"{who} is away.", "ruling")
    _leave(step, who, away=True)


@RULES.command("back", Each("who", among=lambda c: (who for who in c.state.present() if who.away)), like=RULING)
def back(step: Step, who: Combatant) -> None:
    """Return someone who was away. They act this round if they have not yet."""
    if not who.away:
        raise Refusal("no-change", f"{who} is not away.")
    step.update(who, away=False)
    step.say(f"{who} is back.", "ruling")
    step.emit(Returned(who=step.fresh(who)))


@RULES.command("rename", Who("who"), Name("name"), like=RULING)
def rename(step: Step, who: Combatant, name: str) -> None:
    """Give someone a new name."""
    if fold(name) != fold(who.name) and stock.name_taken(step.state, name):
        raise Refusal("name-taken", f'"{name}" is already here. Choose another name.')
    step.say(f"{who} is now called {step.update(who, name=name)}.", "ruling")
    step.emit(Renamed(who=step.fresh(who), old=who.name))


@RULES.command(
    "zone",
    Name("name"),
    Where("neighbour", after="beside", optional=True, ask=True, unsaid="Beside the last zone"),
    key="Z",
    label="New zone",
    like=RULING,
)
def zone(step: Step, name: str, neighbour: str | None = None) -> None:
    """Make up a zone, beside the last one unless another is named; or join two that exist."""
    known = next((each for each in step.state.zones if fold(each) == fold(name)), None)
    if not (known and neighbour):
        neighbour = neighbour or next(reversed(step.state.zones), None)
        step.state = zones.added(step.state, step.system.zone_block(name=name).build())
    if neighbour:
        step.state = zones.linked(step.state, known or name, neighbour)
    step.say(f"{known or name} lies beside {neighbour}." if neighbour else f"The scene is set in {name}.", "ruling")
