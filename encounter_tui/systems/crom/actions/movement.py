"""Moving: the total of the dice, in inches."""

from collections.abc import Iterable, Sequence
from typing import Any, get_args

from encounter_tui.engine import turns, zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.typed import APP
from encounter_tui.engine.edges.events import Entered
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Pick, Where, Word, one_of
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, gm_only, percent
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.crom.dice import odds
from encounter_tui.systems.crom.dice.stakes import Stake
from encounter_tui.systems.crom.dice.tasks import goal_odds
from encounter_tui.systems.crom.dice.throws import ACTION, BURN, DICE, Throw, actor, begin
from encounter_tui.systems.crom.figures.fighters import Fighter, acting
from encounter_tui.systems.crom.terrain import ground

RULES = Chapter()


class Moving(Throw, tag="crom.moving"):
    way: tuple[str, ...] = ()
    """The zones to enter in turn. With none, the table measures the move."""
    inches: int = 0

    def title(self, state: State) -> str:
        return f"{self.stakes[0].fighter(state)} moves" + (
            f' for {self.way[-1]}, {self.inches}" off' if self.way else ""
        )

    def terms(self, state: State) -> tuple[str, ...]:
        who = self.stakes[0].fighter(state)
        legs = zip((who.zone or "", *self.way), self.way, strict=False)
        return (
            "The total is inches.",
            *(f'{here} to {there}: {ground.leg(state, who, here, there)}".' for here, there in legs),
        )

    def resolve(self, step: Step) -> None:
        who, total = self.stakes[0].fighter(step.state), self.stakes[0].total or 0
        left, ending, at = total, f" to {self.way[-1]}" if self.way else "", len(step.entries)
        for there in self.way:
            who = step.fresh(who)
            here = who.zone or there
            needed = ground.leg(step.state, who, here, there)
            if left >= needed:
                left -= needed
                zones.enter(step, step.update(who, heading=None, inches=0), there)
            elif here in ground.ground(step.state, there).climb:
                ending = f', short of the {needed}" that {there} takes in one move, and stays in {here}'
                break
            else:
                gone = ground.inches_between(step.state, here, there) - needed + left
                step.update(who, heading=there if gone else None, inches=gone, short=needed - left)
                ending = f', and is in {here}, {needed - left}" short of {there}'
                break
        step.entries.insert(at, ("result", f"{who} goes {count(total, 'inch', 'inches')}{ending}."))

    def odds(self, state: State) -> tuple[str, ...]:
        return (goal_odds(state, self.stakes[0], self.inches, "Gets there"),) if self.way else ()


class Goal(Where):
    """A zone. A bare number is the dice, even where a zone is called `Tower 3`."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        if words[0].bare and (words[0].text.isdecimal() or words[0].text == APP):
            raise Refusal("unknown-name", f'Quote a zone whose name begins with a number: "{words[0].text}".')
        return super().read(words, context, last=last)


def goals(context: Context) -> Iterable[tuple[str, str]]:
    """Nearest first."""
    state, who = context.state, acting(context.state)
    if who is None:
        return
    open_ways = ground.routes(state, who)
    for name, (inches, way) in open_ways.items():
        if way:
            chance = percent(odds.at_least(inches, who.available("movement")))
            yield name, f'{inches}"' + gm_only(f", {chance} on all dice")
    yield from ((name, "shut") for name in ground.routes(state, who, heedless=True) if name not in open_ways)


def menu(context: Context, line: str = "move {}") -> Iterable[Choice]:
    """`line` has `{}` for the zone."""
    yield from (Choice(label=name, line=line.format(quoted(name)), detail=detail) for name, detail in goals(context))
    yield Choice(label="On the table", line=line.replace(" {}", ""), detail="only roll the inches")


def moving(step: Step, who: Fighter, zone: str | None) -> Moving:
    stakes = (Stake(who=who.id, use="movement"),)
    if zone is None:
        return Moving(stakes=stakes)
    if ground.on_table(step.state):
        raise Refusal("no-way", f"With miniatures a move only gives inches. `place` says that {who} reaches {zone}.")
    if zone == who.zone:
        raise Refusal("no-change", f"{who} is already in {zone}.")
    state = step.state
    route = ground.routes(state, who).get(zone)
    if route is None and (route := ground.routes(state, who, heedless=True).get(zone)):
        legs = zip((who.zone or "", *route[1]), route[1], strict=False)
        step.refuse("no-way", next(filter(None, (ground.obstacle(state, who, *leg) for leg in legs))))
    if route is None:
        raise Refusal("no-way", f"No way leads from {who.zone} to {zone}. `place` puts {who} there all the same.")
    return Moving(stakes=stakes, inches=route[0], way=route[1])


@RULES.command(
    "move",
    Goal("zone", optional=True, offers=goals),
    DICE,
    BURN,
    key="m",
    menu=menu,
    when=turns.needs_turn,
    like=ACTION,
)
def move(step: Step, zone: str | None = None, dice: int | None = None, burn: int = 0) -> None:
    """Roll movement dice for inches, towards a zone or on the table."""
    begin(step, moving(step, actor(step), zone), dice, burn)


@RULES.command("door", Where("zone"), Pick("state", offers=one_of(*get_args(ground.Door))), group="Rulings", aside=True)
def door(step: Step, zone: str, state: str) -> None:
    """Open a zone, lock it, bar it, or make it one-way."""
    if ground.ground(step.state, zone).door == state:
        raise Refusal("no-change", f"{zone} is already {state}.")
    ground.set_door(step, zone, state)
    step.say(f"{zone} is now {state}.", "ruling")


@RULES.on(Entered)
def _arrive(step: Step, event: Entered) -> None:
    if isinstance(event.who, Fighter) and event.who.heading:
        step.update(event.who, heading=None, inches=0)
