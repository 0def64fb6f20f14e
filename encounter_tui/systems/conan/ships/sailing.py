"""The Helmsman's moves."""

from collections.abc import Iterable

from encounter_tui.engine import zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Context, Where
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.damage import blows
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.terrain import ground
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.ships.stations import AT_SEA, BY, effort_at, take_action

RULES = Chapter()


class Sailing(Contest, tag="conan.sailing"):
    route: tuple[str, ...]
    near: str | None = None

    def wrecked_in(self, state: State) -> str | None:
        """Where a failure leaves the ship: in the first hazard on its way, if there is one."""
        return next((zone for zone in self.route if ground(state, zone).hazard), None)

    def owed(self, state: State) -> Blow | None:
        hazard = None if self.won else ground(state, self.wrecked_in(state)).hazard
        return blows.bare(hazard.kind, hazard.damage, self.actor(state)) if hazard and hazard.damage else None

    def verdict(self, state: State) -> str:
        ship = self.actor(state)
        if self.won:
            return (
                f"{ship} comes alongside {state.combatants[self.near]}."
                if self.near
                else f"{ship} reaches {self.route[-1]}."
            )
        hazard = ground(state, zone := self.wrecked_in(state)).hazard
        return f"{ship} runs foul of the {hazard.kind}, and stops in {zone}." if hazard else f"{ship} makes no way."

    def conclude(self, step: Step, absorbed: int) -> None:
        ship, wreck = self.actor(step.state), self.wrecked_in(step.state)
        for zone in self.route if self.won else self.route[: self.route.index(wreck) + 1] if wreck else ():
            zones.enter(step, ship, zone)
        if self.won and self.near:
            zones.engage(step, ship, step.state.combatants[self.near])


def _set_sail(step: Step, to: str | Combatant, zones_a_move: int, party: str | None) -> None:
    ship, helm = take_action(step, "helmsman", party)
    budget.check_free(step, ship, "sail")
    goal = to if isinstance(to, str) else as_kind(to, Ship).zone
    route, most = zones.way(step.state, ship.zone, goal), zones_a_move + ship.has("Agile")
    if route is None:
        raise Refusal("no-way", f"No zones join {ship.zone} to {goal}.")
    if not route and (isinstance(to, str) or to.id == ship.id):
        raise Refusal("no-change", f"{ship} is there already.")
    if len(route) > most:
        step.refuse("too-far", f"{goal} is {len(route)} zones away, and that takes {ship} {count(most, 'zone')}.")
    hazards = [hazard for zone in route if (hazard := ground(step.state, zone).hazard)]
    shallow = ship.has("Deep Draft") and any("shallow" in hazard.kind.casefold() for hazard in hazards)
    difficulty = max((hazard.difficulty for hazard in hazards), default=1)
    effort = effort_at(step.state, ship, helm, "sailing", difficulty, *((("Deep Draft", 1),) if shallow else ()))
    title = f"{ship} {'sails' if zones_a_move == 1 else 'makes full sail'} for {to}"
    contest.declare(
        step, Sailing(title=title, efforts=(effort,), route=route, near=None if isinstance(to, str) else to.id)
    )


def _waters(context: Context) -> Iterable[tuple[str, str]]:
    state, ship = context.state, context.state.acting
    ways = zones.ways_from(state, ship.zone) if ship and ship.zone else {}
    places = [
        (name, ", ".join((count(len(way), "zone"), *ground(state, name).marks())))
        for name, way in ways.items()
        if 0 < len(way) <= 3
    ]
    return [
        *places,
        *((other.name, "into Reach") for other in state.able() if isinstance(other, Ship) and other is not ship),
    ]


@RULES.command("sail", Where("to", or_who=True, offers=_waters), BY, like=AT_SEA)
def sail(step: Step, to: str | Combatant, party: str | None = None) -> None:
    """The Helmsman tests Sailing at D1 to move one zone, or into Reach of a ship. Agile adds a zone."""
    _set_sail(step, to, 1, party)


@RULES.command("full-sail", Where("to", or_who=True, offers=_waters), BY, like=AT_SEA)
def full_sail(step: Step, to: str | Combatant, party: str | None = None) -> None:
    """The Helmsman tests Sailing at D1 to move two zones. Agile adds a zone."""
    _set_sail(step, to, 2, party)


@RULES.offer
def _orders(state: State) -> Iterable[Choice]:
    ship = state.acting
    if (
        isinstance(ship, Ship)
        and not ship.held
        and any(helm.name not in ship.spent.stations for helm in ship.at("helmsman"))
    ):
        yield Choice(label="Sail", line="sail", key="m", asks=True)
        yield Choice(label="Full sail", line="full-sail", key="w", asks=True)
