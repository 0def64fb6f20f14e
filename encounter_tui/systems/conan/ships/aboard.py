"""Coming aboard, sailing with a ship, crossing to another, and what becomes of those whose ship is lost."""

from collections.abc import Iterable
from functools import partial

from encounter_tui.engine import turns, zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core import cast
from encounter_tui.engine.edges.events import Arrived, Entered, Fell, Hurt, Left, Placed, Returned
from encounter_tui.engine.names import match_name
from encounter_tui.engine.params import Context, Pick, Who
from encounter_tui.engine.state import Combatant, Frame, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.systems.conan.actions import movement
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.ships.stations import AT_SEA

RULES = Chapter()
SWIM, LOST = "swim", "lost"


@RULES.on(Entered)
def _go_along(step: Step, event: Entered) -> None:
    who = event.who
    if type(who) is Ship:
        _carry(step, who)
    elif type(who) is Person and who.aboard and not step.state.carrier_of(who):
        decks.disembark(step, who)


def _carry(step: Step, ship: Ship) -> None:
    """A fight on deck goes on as the ship moves, so Reach is lost only with those who stay behind."""
    company = decks.company(step.state, ship)
    ids = {who.id for who in company}
    for who in company:
        zones.disengage(step, who, keeping=ids)
    for who in [step.update(who, zone=ship.zone) for who in company if who.zone != ship.zone]:
        step.emit(Entered(who=who))


@RULES.on(Placed)
def _placed(step: Step, event: Placed) -> None:
    """By a ship is on it, by a person is on their deck if they have one, and in a zone is off any."""
    who, near = event.who, event.near
    if not isinstance(who, Person) or (near and near.id == who.id):
        return
    if isinstance(near, Ship):
        decks.check_afloat(near)
        decks.embark(step, who, near, tell=False)
        zones.disengage(step, who)
    elif near and (ship := decks.ship_of(step.state, near)):
        decks.embark(step, who, ship)
        zones.engage(step, who, near)
    elif not near:
        decks.disembark(step, who)


@RULES.on(Arrived)
def _arrive_aboard(step: Step, event: Arrived) -> None:
    """A newcomer's stat block gives its ship by name."""
    who, state = event.who, step.state
    if not (isinstance(who, Person) and who.aboard):
        return
    ships = {ship.name: ship for ship in state.present() if isinstance(ship, Ship)}
    step.update(who, aboard=None)
    if ships:
        known = (ship for ship in state.combatants.values() if who.aboard in (ship.id, ship.name, ship.stock))
        ship = next(known, None) or ships[match_name(who.aboard, ships, "ship")]
        if isinstance(ship, Ship) and ship.afloat:
            decks.embark(step, who, ship)


@RULES.on(Left)
def _sail_off(step: Step, event: Left) -> None:
    if isinstance(event.who, Ship) and not event.who.removed:
        _step_out(step, [who for who in decks.company(step.state, event.who) if not who.away])


def _step_out(step: Step, people: list[Person]) -> None:
    for who in people:
        cast.away(step, step.fresh(who))


@RULES.on(Returned)
def _sail_back(step: Step, event: Returned) -> None:
    if not isinstance(ship := event.who, Ship):
        return
    ship = step.update(ship, moored=False)
    for who in decks.company(step.state, ship):
        if who.away:
            step.say(f"{step.update(who, away=False, zone=ship.zone)} is back.", "ruling")
    for post in ship.stations if ship.afloat else ():
        if post.leader and not (leader := step.state.get(post.leader, Person)).aboard and not leader.removed:
            decks.embark(step, leader, ship)


# Crossing


def _leaders(context: Context) -> list[Combatant]:
    ship = context.state.acting
    posts = sorted(ship.stations, key=lambda post: post.role != "marines") if isinstance(ship, Ship) else ()
    return [who for post in posts if post.leader and (who := context.state.combatants[post.leader]).able]


def _decks(context: Context) -> list[Ship]:
    ship = context.state.acting
    return decks.alongside(context.state, ship) if isinstance(ship, Ship) else []


def _crossings(context: Context) -> Iterable[Choice]:
    for other in _decks(context):
        for who in _leaders(context):
            detail = movement.crossing_detail(context.state, who, other)
            yield Choice(label=f"{who.name} to {other.name}", line=f"cross {who.ref} to {other.ref}", detail=detail)


@RULES.command(
    "cross",
    Who("who", among=_leaders),
    Who("ship", after="to", optional=True, among=_decks),
    label="Cross over",
    menu=_crossings,
    like=AT_SEA,
)
def cross(step: Step, who: Combatant, ship: Combatant | None = None) -> None:
    """In a ship's turn, a station's leader takes a Minor move to a ship in Reach, and from then on has turns of
    their own. It is an Athletics test at D1 unless the ships are grappled."""
    own, leader = as_kind(turns.actor(step), Ship), as_kind(who, Person)
    step.on_behalf(leader)
    if leader.aboard != own.id or not decks.post_of(step.state, leader):
        raise Refusal("wrong-station", f"{who} leads no station of {own}, and crosses with `move` in their own turn.")
    if not leader.able:
        step.refuse("unable", f"{who} is out of the fight.")
    near = [as_kind(ship, Ship)] if ship else decks.alongside(step.state, own)
    if not near:
        raise Refusal("out-of-reach", f"No ship is in Reach of {own}. `sail` or `grapple` first.")
    if len(near) > 1:
        raise Refusal("ambiguous", f"Name the ship: `cross {who.ref} to SHIP`.")
    movement.start_move(step, leader, near[0])


@RULES.offer
def _orders(state: State) -> Iterable[Choice]:
    if isinstance(state.acting, Ship) and state.acting.reach:
        yield Choice(label="Cross over", line="cross", key="b", asks=True)


# Losing a ship


class Castaways(Frame, tag="conan.castaways"):
    """Those whom a ship has left in the water, while the GM is asked what becomes of them."""

    ship: str
    people: tuple[str, ...]

    @property
    def rolled(self) -> bool:
        return True

    def adrift(self, state: State) -> list[Person]:
        """Less any whom the GM has meanwhile placed or sent away."""
        people, zone = (state.get(id, Person) for id in self.people), state.combatants[self.ship].zone
        return [who for who in people if who.zone == zone and not (who.aboard or who.away or who.removed)]

    def rescuers(self, state: State) -> list[Ship]:
        """Those in the same zone come first."""
        zone = state.combatants[self.ship].zone
        return sorted(decks.afloat(state), key=lambda ship: ship.zone != zone)

    def question(self, state: State) -> Question:
        people = self.adrift(state)
        rescues = (
            Choice(
                label=f"Aboard {ship}",
                line=f"castaways {ship.ref}",
                key="bcd"[at : at + 1],
                id=f"rescue-{at + 1}",
                detail=listed(_taken_by(ship, people), most=3),
            )
            for at, ship in enumerate(self.rescuers(state))
        )
        lost = Choice(label="Swept away", line=f"castaways {LOST}", key="w", id="swept-away")
        return Question(
            title=f"{state.combatants[self.ship]} is gone",
            lines=(f"What becomes of {listed(people, most=6) or 'those who were aboard'}?",),
            default=Choice(label="They swim", line="continue"),
            choices=(*rescues, lost),
        )

    def advance(self, step: Step) -> None:
        if not step.seat.gm:
            raise Refusal("not-yours", "The GM says what becomes of those in the water.")
        step.close()


def _taken_by(ship: Ship, people: list[Person]) -> list[Person]:
    return [who for who in people if who.side in (ship.side, "neutral")] or people


def _fates(context: Context) -> Iterable[tuple[str, str]]:
    yield from ((SWIM, "they stay in the water"), (LOST, "they are away until `back`"))
    yield from ((ship.name, "it takes them aboard") for ship in decks.afloat(context.state))


@RULES.command("castaways", Pick("fate", offers=_fates), group="Ships", answers=True)
def castaways(step: Step, fate: str) -> None:
    """Say what becomes of those whose ship has sunk: they `swim`, they are `lost`, or a ship takes them aboard.
    It takes its own side first, and the question is then asked of the rest."""
    frame = step.top(Castaways, "Nobody has just lost their ship.")
    people = frame.adrift(step.state)
    step.close()
    if ship := next((ship for ship in decks.afloat(step.state) if ship.name == fate), None):
        for who in _taken_by(ship, people):
            decks.embark(step, who, ship)
        if frame.adrift(step.state):
            step.book()
            step.open(frame)
    elif fate == LOST:
        _step_out(step, people)


@RULES.on(Fell)
@RULES.on(Hurt)
@RULES.on(Left)
def _founder(step: Step, event: Fell | Hurt | Left) -> None:
    # One that is subdued already sinks without falling again.
    if type(ship := event.who) is Ship and (ship.sunk or ship.removed):
        step.later(partial(_cast_away, ship=ship))


def _cast_away(step: Step, ship: Ship) -> None:
    company = decks.company(step.state, ship)
    for who in company:
        decks.disembark(step, who, tell=False)
    if people := [who for who in company if not who.away]:
        where = f" in {ship.zone}" if ship.zone else ""
        for group in ([who for who in people if not who.hidden], [who for who in people if who.hidden]):
            if group:
                step.say(f"{listed(group)} {'are' if group[1:] else 'is'} in the water{where}.")
        step.open(Castaways(ship=ship.id, people=tuple(who.id for who in people)))
