"""A ship's stations: whose action it is, the dice that they roll, and the actions that bank Momentum."""

from collections.abc import Iterable

from encounter_tui.engine import turns, zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.core.no_gm.chair import no_gm
from encounter_tui.engine.edges.events import TurnEnded
from encounter_tui.engine.params import Context, Pick
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.dice.rolls import Effort, Hand
from encounter_tui.systems.conan.figures import budget, decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship, Station

RULES = Chapter()


def ships_turn(state: State) -> str | None:
    return None if isinstance(state.acting, Ship) else "This is for a ship's turn."


def _parties(context: Context) -> Iterable[tuple[str, str]]:
    """Stations by their own names, and by their heroes'."""
    ship = context.state.acting
    for station in ship.stations if isinstance(ship, Ship) else ():
        yield station.name, ""
        if station.leader:
            yield context.state.combatants[station.leader].name, station.name


BY = Pick("party", after="by", optional=True, offers=_parties)
AT_SEA: Traits = {"group": "Ships", "when": ships_turn, "settles": True, "players": True}


def leader_of(state: State, station: Station) -> Combatant | None:
    """Its hero, if one is there and able."""
    leader = state.combatants[station.leader] if station.leader else None
    return leader if leader and leader.able else None


def manned(state: State, ship: Ship, role: str) -> list[Station]:
    found = []
    for station in ship.stations:
        if station.role == role and (station.leader is None or station.support or leader_of(state, station)):
            found.append(station)
    return found


def effort_at(
    state: State, ship: Ship, station: Station, skill: str, difficulty: int = 1, *more: tuple[str, int]
) -> Effort:
    """The leader rolls 2d20, and each supporter a helper's d20. A supporter stands in for a hero who is down."""
    hero = leader_of(state, station)
    support = station.support - (station.leader is not None and hero is None)
    leader = (
        rolls.effort_of(as_kind(hero, Person), skill).leader
        if hero
        else Hand(who=ship.id, skill=skill, part=station.name, dice=2)
    )
    # Supporters with no skill of their own follow their hero's (house).
    borrowed = as_kind(hero, Person).rating(skill) if hero and not ship.rating(skill, station.name) else None
    helpers = (Hand(who=ship.id, skill=skill, part=station.name, dice=support, rating=borrowed),) if support > 0 else ()
    if state.turn == ship.id and station.name in ship.spent.hurried:
        more = (*more, ("Swift Action", 1))
    effort = Effort(who=ship.id, leader=leader, helpers=helpers, reasons=(("base", difficulty), *more))
    return effort.with_bonus("Maneuver", ship.maneuver) if skill == "sailing" else effort


def _commands(step: Step, ship: Ship, station: Station) -> bool:
    """A hero's station is their player's. One with no hero is for the ship's captains."""
    leaders = {station.leader} if station.leader else ship.captains()
    return bool(leaders & step.seat.heroes(step.state))


def _players_own(step: Step, ship: Ship, stations: list[Station]) -> list[Station]:
    """Their hero's first."""
    if not (own := [each for each in stations if _commands(step, ship, each)]):
        raise Refusal("not-yours", f"{stations[0].name} is not your hero's station.")
    return sorted(own, key=lambda each: each.leader is None)


def _served_by(state: State, stations: list[Station], party: str) -> list[Station]:
    """By a station's own name, or its hero's."""
    found = []
    for each in stations:
        if party == each.name or (each.leader and party == state.combatants[each.leader].name):
            found.append(each)
    return found


@RULES.on(TurnEnded)
def _wait_for_all_hands(step: Step, event: TurnEnded) -> None:
    """One player cannot end the ship's turn over the head of another's hero, unless there is no GM to do so."""
    if not step.seat.gm and isinstance(ship := event.who, Ship) and not no_gm(step.state):
        for post in ship.stations:
            if leader_of(step.state, post) and post.name not in ship.spent.stations and not _commands(step, ship, post):
                raise Refusal("not-yours", f"{post.name} has yet to act, so only the GM can end {ship}'s turn.")


def take_action(step: Step, role: str, party: str | None = None) -> tuple[Ship, Station]:
    """Uses the action of a station of the acting ship: the one named, or the first that has yet to act."""
    ship = as_kind(turns.actor(step), Ship)
    # In an older save, those who were placed on a ship are only in its Reach.
    for who in zones.in_reach(step.state, ship) if ship.reach else ():
        if type(who) is Person and who.side == ship.side and not who.aboard:
            decks.embark(step, who, ship)
    state = step.state
    stations = manned(state, ship, role)
    if not stations:
        raise Refusal("empty-station", f"{ship} has nobody at {role.title()}. `assign` sends hands there.")
    if party and not (stations := _served_by(state, stations, party)):
        raise Refusal("wrong-station", f"That action is for {role.title()}, and {party} does not serve there.")
    own, acted = stations if step.seat.gm else _players_own(step, ship, stations), ship.spent.stations
    for station in own:
        if station.name not in acted:
            break
    else:
        station = own[0]
        step.refuse("no-action", f"{ship}'s {station.name} has acted this round.")
    budget.mark(step, ship, stations=(*acted, station.name))
    return step.fresh(ship), station


def act_again(step: Step, ship: Ship, station: Station | None, *, swiftly: bool) -> None:
    """Gives a station, by default the last to act, its action back."""
    station = station or next((found for name in reversed(ship.spent.stations) if (found := ship.station(name))), None)
    if station is None or station.name not in ship.spent.stations:
        raise Refusal("no-change", "That station has yet to use its action.")
    spent = ship.spent
    acted, hurried = (
        tuple(name for name in names if name != station.name) for names in (spent.stations, spent.hurried)
    )
    budget.note(
        step,
        ship,
        stations=acted,
        hurried=(*hurried, station.name) if swiftly else hurried,
        swift=spent.swift or swiftly,
    )


class Banking(Contest, tag="conan.banking"):
    routine = True


def _bank(step: Step, role: str, skill: str, deed: str, party: str | None) -> None:
    ship, station = take_action(step, role, party)
    effort = effort_at(step.state, ship, station, skill)
    contest.declare(step, Banking(title=f"{effort.leader.name(step.state)} {deed}", efforts=(effort,)))


@RULES.command("coordinate", BY, like=AT_SEA)
def coordinate(step: Step, party: str | None = None) -> None:
    """The Commander tests Command at D1, and banks the Momentum."""
    _bank(step, "commander", "command", "coordinates the crew", party)


@RULES.command("heading", BY, like=AT_SEA)
def heading(step: Step, party: str | None = None) -> None:
    """The Lookout tests Observation at D1, and banks the Momentum."""
    _bank(step, "lookout", "observation", "calls a heading", party)


@RULES.command("pace", BY, like=AT_SEA)
def pace(step: Step, party: str | None = None) -> None:
    """The Piper tests Command at D1, and banks the Momentum."""
    _bank(step, "piper", "command", "sets the pace", party)


@RULES.offer
def _orders(state: State) -> Iterable[Choice]:
    if isinstance(state.acting, Ship):
        yield Choice(label="Coordinate", line="coordinate", key="c")
        yield Choice(label="Heading", line="heading", key="g")
        yield Choice(label="Pace", line="pace", key="v")
        if "Commander" not in state.acting.spent.stations:
            yield Choice(label="Assign", line="assign", key="j", asks=True)
