"""What a turn allows: one attack or spell, and whatever moving the GM thinks fair."""

from collections.abc import Iterable, Iterator
from typing import Self

from encounter_tui.engine import turns, zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.rounds import spent
from encounter_tui.engine.edges.events import TurnEnded
from encounter_tui.engine.params import Context, Marks, Where, Who
from encounter_tui.engine.state import Combatant, Part, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice, Lull
from encounter_tui.systems.basic.figures.characters import Character, character, everyone

RULES = Chapter()


class Bout(Part, tag="basic-bout"):
    spent: bool = False
    """This turn's attack or spell is made."""
    exchange: tuple[str, str] | None = None
    """Who was last attacked in this turn, and by whom."""
    riposte: bool = False
    """The first of those has earned one."""
    moved: bool = False
    """The tactics keep to one zone a turn."""

    def veiled(self) -> Self:
        return self


@RULES.on(TurnEnded)
def _at_turn_end(step: Step, _: TurnEnded) -> None:
    step.put(Bout())


@RULES.offer
def _end(state: State) -> Iterable[Choice]:
    who, bout = state.acting, state.part(Bout)
    return spent(Lull()) if who and who.side == "foes" and bout.spent and not bout.riposte else ()


def acting(state: State) -> Character:
    """For a pick list, which has no step."""
    if state.turn is None:
        raise Refusal("no-turn", turns.NOBODYS_TURN)
    return character(state, state.turn)


def actor(step: Step) -> Character:
    return as_kind(turns.actor(step), Character)


def take_turn(step: Step, who: Character) -> None:
    if step.state.part(Bout).spent:
        step.refuse("turn-spent", f"{who} has made this turn's attack or spell. `next` starts the next turn.")
    step.put(Bout(spent=True, moved=step.state.part(Bout).moved))


def check_free(step: Step, who: Character, deed: str) -> None:
    if bonds := who.bonds:
        step.refuse("held", f"{who} is {bonds.effect.name}, and cannot {deed}. `struggle` tries to break free.")


def close_in(step: Step, who: Character, other: Character, thing: str) -> None:
    """Moving is free, so a blow or a touch steps into the next zone by itself. Any further is for `move`."""
    if (apart := zones.distance(step.state, who, other)) == 1:
        _go(step, who, other.zone)
    elif apart != 0:
        step.refuse("out-of-reach", f"{other} is in {other.zone}, beyond {who}'s {thing}. `move` there first.")


def _go(step: Step, who: Character, zone: str | None) -> None:
    step.say(f"{who} moves to {zone}.", "action")
    step.put(step.state.part(Bout).but(moved=True))
    zones.enter(step, who, zone)


def turned(who: Character) -> bool:
    return any(influence.effect.turns_on_friends for influence, _ in who.under())


def likeliest(state: State, who: Character, *, hostile: bool) -> list[Character]:
    """Everyone, with those first whom this one most likely means."""
    friends_first = hostile == turned(who)

    ways = zones.ways_from(state, who.zone) if who.zone else {}

    def rank(other: Character) -> tuple[int, ...]:
        unfit = hostile and (other.id == who.id or other.out)
        apart = len(ways[other.zone]) if other.zone in ways else len(ways)
        return other.away, unfit, (other.side == who.side) != friends_first, other.hidden, apart

    ranked = sorted(everyone(state), key=rank)
    return Marks(ranked, who) if hostile else ranked


def _yet_to_act(context: Context) -> list[Combatant]:
    return turns.waiting(context.system, context.state)


def _known_to(who: Combatant, others: Iterable[Combatant]) -> list[Combatant]:
    """A hero does not wait for the hidden, which would give them away."""
    return [other for other in others if not (who.hero and other.hidden)]


def _may_delay(state: State) -> str | None:
    if not state.acting:
        return turns.NOBODYS_TURN
    if state.part(Bout).spent or state.acting.out:
        return f"{state.acting} has no turn left to delay. `next` starts the next."
    others = any(who.id not in state.acted for who in _known_to(state.acting, state.able()))
    return None if others else "Everyone else has had this round's turn, so there is nobody to wait for."


@RULES.command(
    "delay",
    Who("who", after="after", optional=True, ask=True, unsaid="Everyone", label="until after", among=_yet_to_act),
    key="d",
    group="Turns",
    when=_may_delay,
    settles=True,
    players=True,
)
def delay(step: Step, who: Combatant | None = None) -> None:
    """Put off this turn until after someone's, or to the end of the round. `turn` takes it sooner."""
    waiter = actor(step)
    if turns.delayed(step.state, waiter):
        step.refuse("already-acted", f"{waiter} has delayed once this round. Act now, or `next` gives up the turn.")
    if who and who not in turns.waiting(step.system, step.state):
        raise Refusal("already-acted", f"{who} has no turn to come this round, so there is no waiting for it.")
    step.say(f"{waiter} delays until {f'after {who}' if who else 'the end of the round'}.", "action")
    turns.put_off(step, waiter, who or _known_to(waiter, turns.waiting(step.system, step.state))[-1])
    if step.seat.speaks_for(step.state, following := turns.waiting(step.system, step.state)[0]):
        turns.begin(step, following)


def _ways(context: Context) -> Iterator[tuple[str, str]]:
    state = context.state
    if state.acting and state.acting.zone:
        for name, way in zones.ways_from(state, state.acting.zone).items():
            if way:
                yield name, "adjacent" if len(way) == 1 else f"{len(way)} zones away"


def _may_move(state: State) -> str | None:
    return turns.needs_turn(state) or (None if len(state.zones) > 1 else "There is nowhere else. `zone` adds a place.")


@RULES.command("move", Where("zone", or_who=True, offers=_ways), key="m", when=_may_move, settles=True, players=True)
def move(step: Step, zone: str | Combatant) -> None:
    """Go to a zone, or to where someone is. It does not use up the turn."""
    who, goal = actor(step), zone if isinstance(zone, str) else zone.zone
    check_free(step, who, "move")
    if goal == who.zone:
        raise Refusal("no-change", f"{who} is already in {goal}.")
    if zones.way(step.state, who.zone, goal) is None:
        step.refuse("no-way", f"No way leads from {who.zone} to {goal}. `zone` can join them.")
    _go(step, who, goal)
