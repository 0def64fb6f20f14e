"""Passers-by: four d6 make a stranger, who may be swayed and may join the scene."""

import re
from collections.abc import Iterable, Sequence
from itertools import count
from typing import Annotated, Any, Literal, Self

from msgspec import Meta

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.conform import Check
from encounter_tui.engine.core import cast
from encounter_tui.engine.edges.events import Renamed, SceneOpened
from encounter_tui.engine.files import stock
from encounter_tui.engine.files.layout import Layout
from encounter_tui.engine.names import fold, match_name, quoted
from encounter_tui.engine.params import Context, Name, Pick, Text, Word, one_of
from encounter_tui.engine.specs import Label
from encounter_tui.engine.state import Part, State
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import faces, gm_only, possessive
from encounter_tui.engine.views.pieces import Pane, Row, Tone, row
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures.naming import Named, OneWord, by_name, check_new

RULES = Chapter()
WANTS = (
    ("to be left alone", +1),
    ("to be left alone", -1),
    ("help finding a thing", +1),
    ("help finding a person", +1),
    ("to rob the heroes", -1),
    ("to lure them into a trap", -2),
)
MONEY = (
    "no",
    "yes",
    "yes",
    "yes, at a high price",
    "yes, at a high price",
    "at a high price, and a low offer insults",
)
ALSO = ("nothing", "nothing", "delicacies", "jewels", "trinkets", "family")
Disposition = Literal["hostile", "negative", "neutral", "positive", "devoted"]
LADDER: tuple[Disposition, ...] = ("hostile", "negative", "neutral", "positive", "devoted")
NEUTRAL = LADDER.index("neutral")
_TONES: tuple[Tone, ...] = ("bad", "warn", "plain", "good", "good")


def _four(dice: tuple[int, ...]) -> tuple[int, ...]:
    if len(dice) != 4:
        raise Refusal("dice-count", f"A stranger is made of 4 dice, not {len(dice)}. Leave dice out to roll them.")
    return dice


class StrangerBlock(Named):
    name: Label
    """The stranger's name."""
    dice: Annotated[tuple[Annotated[int, Meta(ge=1, le=6)], ...], Check(_four)] = ()
    """Four d6, which are rolled as the scene opens if they are left out. The first is the want: 1 or 2 to be left
    alone, 3 help finding a thing, 4 help finding a person, 5 to rob the heroes, 6 to lure them into a trap. The second
    is the disposition: 1-2 negative, 3-4 neutral, 5-6 positive. A want of 1, 3 or 4 improves it by a step, 2 or 5
    worsens it by one, and 6 by two. The third says whether money moves them: 1 no, 2-3 yes, 4-5 at a high price, 6 at a
    high price and a low offer insults. The fourth is what else does: 1-2 nothing, 3 delicacies, 4 jewels, 5 trinkets, 6
    family."""
    disposition: Disposition | None = None
    """Their disposition, in place of the one that the dice give."""
    notes: tuple[str, ...] = ()
    """Notes for the GM, which are shown when the stranger is met."""


class StrangerKeys(Record):
    strangers: tuple[StrangerBlock, ...] = ()
    """Passers-by whom the heroes meet as the scene opens."""


class Stranger(StrangerBlock):
    read: bool = False
    """The players know what moves them."""
    joined: bool = False

    @property
    def wants(self) -> str:
        return WANTS[self.dice[0] - 1][0]

    @property
    def motives(self) -> str:
        return f"Moved by money: {MONEY[self.dice[2] - 1]}. Also moved by {ALSO[self.dice[3] - 1]}."

    @property
    def steps(self) -> int:
        """Above neutral."""
        return LADDER.index(self.disposition or "neutral") - NEUTRAL


class Strangers(Part, tag="strangers"):
    strangers: dict[str, Stranger] = {}

    def veiled(self) -> Self:
        def seen(each: Stranger) -> Stranger:
            return Stranger(name=each.name, read=each.read, dice=(1, 1, *each.dice[2:]) if each.read else ())

        return self.but(strangers={name: seen(each) for name, each in self.strangers.items()})


def keep(step: Step, stranger: Stranger) -> None:
    step.put(Strangers(strangers={**step.state.part(Strangers).strangers, stranger.name: stranger}))


def _meet(step: Step, stranger: Stranger, typed: str = "") -> None:
    dice = stranger.dice or step.faces(f"{TABLE}:strangers", 4, 6, typed, "wants, disposition, money, what else")
    steps = max(-1, min(1, (dice[1] - 1) // 2 - 1 + WANTS[dice[0] - 1][1]))
    met = stranger.but(dice=dice, disposition=stranger.disposition or LADDER[NEUTRAL + steps])
    keep(step, met)
    step.say(f"The heroes meet {met.name}.")
    step.say(gm_only(f"4d6 for {met.name}: {faces(dice)}."), "dice")
    step.say(" ".join((f"{met.name} wants {met.wants}, and is {met.disposition}.", met.motives, *met.notes)), "secret")


@RULES.reads(StrangerKeys)
def _read(layout: Layout, keys: StrangerKeys) -> None:
    if blocks := by_name(layout, "strangers", keys.strangers):
        layout.put(Strangers(strangers={name: block.grown(Stranger) for name, block in blocks.items()}))


@RULES.on(SceneOpened)
def _open(step: Step, _: SceneOpened) -> None:
    for each in step.state.part(Strangers).strangers.values():
        _meet(step, each)


def nobody_met(state: State) -> str | None:
    return None if state.part(Strangers).strangers else "No stranger is here. `stranger` makes one."


def _met(context: Context) -> Iterable[tuple[str, str]]:
    return [(name, each.disposition or "") for name, each in context.state.part(Strangers).strangers.items()]


STRANGER = Pick("stranger", offers=_met)
_RULING: Traits = {"group": "Scene", "aside": True, "when": nobody_met}


class _NameIfAny(Name):
    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if words[0].raw.strip()[0] in "0123456789?":
            raise Refusal("bad-name", "A stranger's name cannot begin with a digit, unless it is in quotes.")
        return super().read(words, context, last=last)


@RULES.command(
    "stranger",
    _NameIfAny("name", optional=True),
    Text("faces", optional=True, ask=True, unsaid="The app rolls", label="or type four d6, after a name if you like"),
    key="G",
    group="Scene",
    aside=True,
)
def stranger(step: Step, name: str = "", faces: str = "") -> None:
    """Make a passer-by from 4d6, rolled or typed: `stranger`, or `stranger Hakon 4 4 5 6`."""
    met = step.state.part(Strangers).strangers
    taken = {fold(each) for each in (*met, *(who.name for who in step.state.present()))}
    names = ("Stranger" if number == 1 else f"Stranger {number}" for number in count(1))
    name = name or next(each for each in names if fold(each) not in taken)
    check_new(name, met)
    _meet(step, Stranger(name=name), faces)


def shift(step: Step, name: str, steps: int) -> None:
    old = step.state.part(Strangers).strangers[name]
    new = LADDER[max(0, min(len(LADDER) - 1, NEUTRAL + old.steps + steps))]
    keep(step, old.but(disposition=new))
    change = f"{old.disposition} → {new}" if new != old.disposition else f"stays {new}"
    step.say(gm_only(f"{possessive(name)} disposition: {change}."), "ruling")


@RULES.command("disposition", STRANGER, OneWord("change", offers=one_of("+1", "-1", *LADDER)), like=_RULING)
def disposition(step: Step, stranger: str, change: str) -> None:
    """Shift a stranger by steps (+1, -1), or to hostile, negative, neutral, positive or devoted."""
    if re.fullmatch("[+-][0-9]", change):
        shift(step, stranger, int(change))
        return
    goal = LADDER.index(match_name(change, LADDER, "disposition")) - NEUTRAL
    shift(step, stranger, goal - step.state.part(Strangers).strangers[stranger].steps)


@RULES.command("stranger-reveal", STRANGER, label="Tell what moves them", like=_RULING)
def reveal(step: Step, stranger: str) -> None:
    """Tell the players what moves a stranger."""
    met = step.state.part(Strangers).strangers[stranger]
    keep(step, met.but(read=True))
    step.say(f"The heroes take the measure of {stranger}. {met.motives}")


@RULES.command(
    "stranger-join",
    STRANGER,
    Pick("side", optional=True, ask=True, unsaid="Neutral, with no stats", offers=one_of("neutral", "foes", "heroes")),
    cast.Stock("stats", after="as", optional=True, ask=True, unsaid="No stats", offers=cast.stocked),
    label="Join the scene",
    like=_RULING,
)
def join(step: Step, stranger: str, side: str = "neutral", stats: str | None = None) -> None:
    """Make a stranger a combatant, with the stats of a name in the file or the library if one is given."""
    if stock.name_taken(step.state, stranger):
        raise Refusal("name-taken", f"{stranger} is already in the scene.")
    if stats:
        template = cast.template_of(step, stats)
        cast.bring_in(step, template.but(name=stranger, stock=stranger, side=side, hidden=False))
    else:
        cast.create(step, stranger, f"side={side}")
    keep(step, step.state.part(Strangers).strangers[stranger].but(joined=True))


@RULES.command("stranger-name", STRANGER, Name("name"), label="Name a stranger", like=_RULING)
def rename(step: Step, stranger: str, name: str) -> None:
    """Give a stranger a name."""
    if who := next((who for who in step.state.present() if fold(who.name) == fold(stranger)), None):
        cast.rename(step, who, name)
    else:
        _call(step, stranger, name)
        step.say(f"{stranger} is called {name}.")


def _call(step: Step, old: str, name: str) -> None:
    met = step.state.part(Strangers).strangers
    check_new(name, (each for each in met if each != old))
    renamed = (each.but(name=name) if each.name == old else each for each in met.values())
    step.put(Strangers(strangers={each.name: each for each in renamed}))


@RULES.on(Renamed)
def _follow_the_name(step: Step, event: Renamed) -> None:
    for old in step.state.part(Strangers).strangers:
        if fold(old) == fold(event.old):
            _call(step, old, event.who.name)


@RULES.command("stranger-leave", STRANGER, label="Part ways", like=_RULING)
def leave(step: Step, stranger: str) -> None:
    """Part with a stranger. One who has joined the scene stays in it as a combatant."""
    met = step.state.part(Strangers).strangers
    step.put(Strangers(strangers={name: each for name, each in met.items() if name != stranger}))
    step.say(f"The heroes are done with {stranger}.")


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    for name, each in state.part(Strangers).strangers.items():
        if state.turn is None:
            lines = {
                "Shift the disposition of": "disposition",
                "Bring into the scene:": "" if each.joined else "stranger-join",
                "Give a name to": "stranger-name",
                "Tell what moves": "" if each.read else "stranger-reveal",
                "Part with": "stranger-leave",
            }
            for label, command in lines.items():
                if command:
                    yield Choice(label=f"{label} {name}", line=f"{command} {quoted(name)}", key="B", asks=True)


@RULES.pane
def _pane(state: State) -> Pane | None:
    rows: list[Row] = []
    for each in state.part(Strangers).strangers.values():
        mood = f": {each.disposition}, wants {each.wants}" if each.disposition else ""
        rows.append(row(each.name + mood, tone=_TONES[NEUTRAL + each.steps]))
        rows += [row(each.motives, tone="dim")] if each.dice else []
    return Pane(title="Strangers", rows=tuple(rows)) if rows else None


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    return {
        "strangers": {
            name: {
                "disposition": each.disposition,
                "wants": each.wants if each.disposition else None,
                "money": MONEY[each.dice[2] - 1] if each.dice else None,
                "also": ALSO[each.dice[3] - 1] if each.dice else None,
            }
            for name, each in state.part(Strangers).strangers.items()
        }
    }
