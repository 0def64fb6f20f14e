"""Who mans which station: moving hands, seating heroes, and the Crew pane."""

from collections.abc import Iterable

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import fold, quoted
from encounter_tui.engine.params import Context, Number, Pick, Who, one_of
from encounter_tui.engine.showing.board import tone_of
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.pieces import Cell, Pane, Row, row
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.figures import budget, decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import ROLE_SKILLS, Ship, Station
from encounter_tui.systems.conan.ships.stations import AT_SEA, effort_at, leader_of, take_action

RULES = Chapter()
RESERVE = "reserve"


def _posts(ship: Combatant | None) -> list[str]:
    """Its stations, the roles that could be opened, and the reserve."""
    if not isinstance(ship, Ship):
        return []
    new = (ship.new_station(role).name for role in ROLE_SKILLS if role == "marines" or not ship.at(role))
    return [*(station.name for station in ship.stations), *new, RESERVE]


def _post(ship: Ship, name: str) -> Station | None:
    """The station of that name, which may be one to open."""
    new = (station for role in ROLE_SKILLS if (station := ship.new_station(role)).name == name)
    return ship.station(name) or next(new, None)


def _spare(ship: Ship, source: str) -> int:
    station = ship.station(source)
    return ship.spare if source == RESERVE else station.support if station else 0


class Reassigning(Contest, tag="conan.reassigning"):
    hands: int
    source: str
    goal: str

    def conclude(self, step: Step, absorbed: int) -> None:
        ship = as_kind(self.actor(step.state), Ship)
        if not self.won or not (hands := min(self.hands, _spare(ship, self.source))):
            return
        if source := ship.station(self.source):
            ship = ship.but(stations=ship.with_station(source.but(support=source.support - hands)))
        if goal := _post(ship, self.goal):
            # The first hand at a new station leads it.
            ship = ship.but(
                stations=ship.with_station(goal.but(support=goal.support + hands - (goal not in ship.stations)))
            )
        step.update(ship, stations=ship.stations)
        step.say(f"{hands} of {ship}'s crew {'goes' if hands == 1 else 'go'} from {self.source} to {self.goal}.")


@RULES.command(
    "assign",
    Number("hands", low=1, high=100, offers=one_of("1", "2", "3", "4", "5")),
    Pick(
        "source",
        noun="station",
        after="from",
        offers=lambda c: [
            (name, "")
            for name in _posts(c.state.acting)
            if name == RESERVE or as_kind(c.state.combatants[c.state.turn or ""], Ship).station(name)
        ],
    ),
    Pick("goal", noun="station", after="to", offers=lambda context: _posts(context.state.acting)),
    like=AT_SEA,
)
def assign(step: Step, hands: int, source: str, goal: str) -> None:
    """The Commander tests Command at D1 to move supporters to another station, or to or from the reserve."""
    ship, station = take_action(step, "commander")
    if source == goal:
        raise Refusal("no-change", "Name two different stations.")
    if hands > _spare(ship, source):
        raise Refusal("too-many", f"{source.title()} has {_spare(ship, source)} to spare, not {hands}.")
    effort = effort_at(step.state, ship, station, "command")
    title = f"{effort.leader.name(step.state)} orders {hands} from {source} to {goal}"
    contest.declare(step, Reassigning(title=title, efforts=(effort,), hands=hands, source=source, goal=goal))


def _own_ships(state: State, who: Combatant) -> list[Ship]:
    ships = [ship for ship in state.able() if isinstance(ship, Ship) and ship.side == who.side]
    return (
        [ship for ship in ships if ship.id == getattr(who, "aboard", None)]
        or [ship for ship in ships if ship.id == state.turn]
        or ships
    )


def _ships_to_choose(context: Context) -> list[Ship]:
    ships = _own_ships(context.state, context.args["who"])
    return ships if len(ships) > 1 and context.args["role"] != "none" else []


def _every_post(context: Context) -> list[str]:
    return [*dict.fromkeys(name for ship in context.state.able() for name in _posts(ship) if name != RESERVE), "none"]


@RULES.command(
    "station",
    Pick("role", offers=_every_post),
    Who("who", among=budget.people),
    Who("ship", after="on", optional=True, ask=True, unsaid="", among=_ships_to_choose),
    group="Ships",
    when=lambda state: None if any(isinstance(who, Ship) for who in state.able()) else "There is no ship here.",
    aside=True,
)
def station(step: Step, role: str, who: Combatant, ship: Combatant | None = None) -> None:
    """Seat a hero as a station's leader, in place of its nameless hand. `station none WHO` frees them, still aboard."""
    hero = as_kind(who, Person)
    ships = [as_kind(ship, Ship)] if ship else _own_ships(step.state, hero)
    decks.unseat(step, hero)
    if fold(role) == "none":
        step.say(f"{hero} leads no station now.", "ruling")
        return
    if len(ships) != 1:
        raise Refusal("ambiguous", f"Name the ship: `station {quoted(role)} {hero.ref} on SHIP`.")
    vessel = step.fresh(ships[0])
    if (post := _post(vessel, role)) is None:
        raise Refusal("unknown-name", f'{vessel} has no station "{role}".')
    decks.check_afloat(vessel)
    decks.embark(step, hero, vessel, tell=False)
    step.update(vessel, stations=vessel.with_station(post.but(leader=hero.id)))
    step.say(f"{hero} takes {vessel}'s station of {post.name}.", "ruling")


def _passengers(state: State, ship: Ship) -> Iterable[Row]:
    """Those aboard who lead no station, by side."""
    others = [who for who in decks.company(state, ship) if who.able and not (ship.able and who.id in ship.voices())]
    for side in dict.fromkeys(who.side for who in others):
        party = [who for who in others if who.side == side]
        names = Cell(text=listed((who.name for who in party), most=3), tone=tone_of(party[0]))
        yield row(" ", "Aboard" if side in (ship.side, "neutral") else "Boarded by", names, "", who=party[0].id)


@RULES.pane
def _crew(state: State) -> Pane | None:
    ships = [ship for ship in decks.afloat(state) if ship.able or decks.company(state, ship)]
    rows = []
    for ship in sorted(ships, key=lambda ship: ship.id != state.turn):
        reserve = ship.private(f", {ship.spare} in reserve") if ship.spare else ""
        rows.append(
            row(Cell(text=f"{ship.name}{reserve}", tone=tone_of(ship)), who=ship.id, current=ship.id == state.turn)
        )
        rows += _passengers(state, ship)
        for post in ship.stations if ship.able else ():
            hero, used = leader_of(state, post), post.name in ship.spent.stations
            skill = ROLE_SKILLS[post.role][0]
            rating = as_kind(hero, Person).rating(skill) if hero else ship.rating(skill, post.name)
            hands = f"{hero or 1}{ship.private(f'+{post.support}')}"
            cells = (
                "✓" if used else " ",
                post.name,
                hands if hero else ship.private(hands),
                ship.private(rating or ""),
            )
            rows.append(row(*cells, tone="dim" if used else "plain", who=(hero or ship).id))
    return Pane(title="Crew", header=("", "station", "leader+crew", "skill"), rows=tuple(rows)) if rows else None
