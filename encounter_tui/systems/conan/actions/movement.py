"""Moving between zones and into Reach, past enemies and over bad ground."""

from collections.abc import Iterable
from functools import partial
from itertools import pairwise

from encounter_tui.engine import conditions, zones
from encounter_tui.engine.base.orders import RETALIATE
from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Where, Who
from encounter_tui.engine.state import Combatant, Condition, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import gm_only, listed
from encounter_tui.engine.views.questions import Choice, Lull, Question
from encounter_tui.procedures import orders
from encounter_tui.systems.conan.actions import attacks, targets
from encounter_tui.systems.conan.checks import choosing, contest, reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import Provoking
from encounter_tui.systems.conan.damage import blows
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.figures import budget, decks
from encounter_tui.systems.conan.figures.budget import ON_TURN
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.figures.terrain import Terrain, ground, holding, in_the_way
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet.condition_names import SPRINTING

RULES = Chapter()
GRADES = ("Free", "Minor", "Standard")
"""What a move to Close, Medium and Long range takes."""
GAP = Terrain(kind="gap between the ships")


class Move(Record):
    who: str
    route: tuple[str, ...]
    """The zones still to enter."""
    near: str | None = None
    sprint: bool = False
    passed: int = 0
    """How much of the terrain on the way into the next zone is behind."""
    reasons: Reasons = ()
    attack: str = ""
    """The weapon with which to attack on arriving."""
    deck: str | None = None
    """The ship that it ends aboard, if that is a new one."""


class Leaving(Provoking, tag="conan.leaving"):
    """A move that waits for those in Reach to Retaliate, or not."""

    move: Move
    free: bool = True
    """The mover was able to go when it began, and was not forced to."""

    @property
    def rolled(self) -> bool:
        return True

    def question(self, state: State) -> Question:
        who = state.combatants[self.move.who]
        able = reacting.retaliators(state, who.id, self.retaliated) if who.able else []
        seen = [each for each in able if not each.hidden]
        title, told = f"{who} leaves Reach", f"{listed(seen)} may Retaliate first." * bool(seen)
        undecided = [each for each in seen if not orders.of(state, each, RETALIATE)]
        others = (*reacting.readiness(state), *choosing.choices(state))
        default = Choice(label="Let go" if able else "Go on", line="continue")
        reactors = (*seen, *(state.combatants[id] for id in self.retaliated))
        if reactors and all(orders.of(state, each, RETALIATE) for each in reactors) and not others:
            lurking = tuple(f"Retaliate, by {each.name}" for each in able if each.hidden)
            default = default.but(lull=Lull(unless=lurking), ordered=True)
        asked = Question(
            title=gm_only(title) if able and not seen else title,
            lines=(gm_only(f"{listed(able)} may Retaliate first.", told),) if able else (),
            owner=(*undecided, *seen, *able, who)[0].id,
            default=default,
            choices=(
                *reacting.retaliations(state, who.id, self.retaliated),
                *others,
                Choice(label="Cancel", line="cancel"),
            ),
        )
        return orders.following(asked)

    def advance(self, step: Step) -> None:
        step.close()
        who = step.state.get(self.move.who, Person)
        too_far = _grade(who, len(self.move.route)) >= len(GRADES)
        if self.free and (not step.system.may_act(step.state, who) or who.held or too_far):
            step.say(f"{who} does not get away.")
        else:
            zones.disengage(step, who)
            _proceed(step, self.move)
        contest.resume(step)


class Crossing(Contest, tag="conan.crossing"):
    move: Move
    terrain: Terrain

    def check(self, step: Step) -> None:
        budget.check_free(step, self.actor(step.state), "move")

    def owed(self, state: State) -> Blow | None:
        dice = self.terrain.damage
        return blows.bare(self.terrain.kind, dice, self.actor(state)) if dice and not self.won else None

    def verdict(self, state: State) -> str:
        who = self.actor(state)
        if self.terrain == GAP:
            return f"{who} {'clears' if self.won else 'balks at'} the {GAP.kind}."
        return (
            f"{who} gets past the {self.terrain.kind}."
            if self.won
            else f"{who} is stopped in {who.zone} by the {self.terrain.kind}."
        )

    def conclude(self, step: Step, absorbed: int) -> None:
        if self.won:
            _proceed(step, self.move.but(passed=self.move.passed + 1))
        else:
            _halt(step, self.move)


def _ahead(state: State, who: Person, zone: str) -> list[Terrain]:
    return holding(state, who) + in_the_way(state, who.zone, zone)


def _proceed(step: Step, move: Move) -> None:
    """Goes on as far as the next test, or to the end."""
    while move.route:
        who = step.state.get(move.who, Person)
        if ahead := _ahead(step.state, who, move.route[0])[move.passed :]:
            effort = rolls.effort_of(who, ahead[0].skill, ahead[0].difficulty, *move.reasons, doing=("terrain",))
            way = f"out of {who.zone}" if move.passed < len(holding(step.state, who)) else f"into {move.route[0]}"
            title = f"{who} braves the {ahead[0].kind} on the way {way}"
            contest.declare(step, Crossing(title=title, efforts=(effort,), move=move, terrain=ahead[0]))
            return
        zones.enter(step, who, move.route[0])
        if ground(step.state, move.route[0]).filling:
            step.update(who, footing=move.route[0])
        move = move.but(route=move.route[1:], passed=0)
    who, near = step.state.get(move.who, Person), step.state.combatants.get(move.near or "")
    if move.deck and (ship := step.state.get(move.deck, Ship)).afloat:
        if not move.passed and _must_leap(step.state, who, ship):
            effort = rolls.effort_of(who, GAP.skill, GAP.difficulty, *move.reasons, doing=("terrain",))
            contest.declare(step, Crossing(title=f"{who} leaps for {ship}", efforts=(effort,), move=move, terrain=GAP))
            return
        decks.embark(step, who, ship)
        who = step.fresh(who)
    if near and near.zone == who.zone and not decks.water_between(step.state, who, near):
        zones.engage(step, who, near)
    _halt(step, move)
    if near and move.attack and (refusal := step.attempt(partial(_strike, move=move))):
        step.say(f"No attack follows: {refusal.message}")


def _must_leap(state: State, who: Combatant, ship: Ship) -> bool:
    own = decks.ship_of(state, who)
    return own is not None and not decks.lashed(own, ship)


def crossing_detail(state: State, who: Combatant, ship: Ship) -> str:
    return f"Minor, aboard {ship.name}" + ", Athletics D1" * _must_leap(state, who, ship)


def _deck_for(state: State, who: Person, to: str | Combatant) -> Ship | None:
    """The ship that a move leads aboard: the one named, or from another ship, that of the person named."""
    if type(to) is Ship:
        return to
    return decks.ship_of(state, to) if not isinstance(to, str) and decks.water_between(state, who, to) else None


def _check_deck(step: Step, who: Person, ship: Ship) -> None:
    own = decks.ship_of(step.state, who)
    decks.check_afloat(ship)
    if own and own.id == ship.id:
        raise Refusal("no-change", f"{who} is aboard {ship} already.")
    if own and ship.id not in own.reach:
        step.refuse(
            "out-of-reach", f"{ship} is not in Reach of {own}, so {who} cannot cross. `sail` or `grapple` first."
        )


def _strike(step: Step, move: Move) -> None:
    who, target = step.state.get(move.who, Person), step.state.get(move.near or "", Fighter)
    weapon = next((each for each in who.attacks if each.name == move.attack), who.attacks[0])
    attacks.start(step, who, target, weapon, budget.standard(step, who, weapon))


def _halt(step: Step, move: Move) -> None:
    if move.sprint and (who := step.state.combatants[move.who]).able:
        conditions.give(step, who, Condition(name=SPRINTING, until="turn-start", whose=who.id))


def _grade(who: Person, distance: int) -> int:
    return distance + who.slowed


def _pay(step: Step, who: Person, distance: int) -> Reasons:
    grade = _grade(who, distance)
    if grade >= len(GRADES):
        why = f"{who} is Hindered, so Long range is out of reach" if distance < len(GRADES) else "That is Extreme range"
        step.refuse("too-far", f"{why}: no single action moves that far.")
    if grade == 0:
        budget.free(step, who, "move")
        return ()
    budget.note(step, who, moved=True)
    return budget.minor(step, who) if grade == 1 else budget.standard(step, who)


def _destinations(context: Context) -> Iterable[Choice]:
    state, who = context.state, context.state.acting
    if not isinstance(who, Person):
        return
    ways = zones.ways_from(state, who.zone) if who.zone else {}
    places = [(len(way), name, None) for name, way in ways.items() if way or who.reach]
    others = (other for other in state.able() if other.id != who.id and other.id not in who.reach)
    people = [
        (len(ways[other.zone]) if other.zone in ways else 0, other.name, other)
        for other in others
        if not ways or other.zone in ways
    ]
    own = decks.ship_of(state, who)
    places.sort(key=lambda p: not p[0])
    people.sort(key=lambda p: (p[2].side == who.side, p[0]))
    # From a deck, every other zone is over the side.
    for distance, name, other in (*people, *places) if own else (*places, *people):
        if distance < len(GRADES):
            grade = GRADES[min(_grade(who, distance), len(GRADES) - 1)]
            how = "Sprint" if distance == 2 else grade
            if how == "Minor" and who.spent.minor:
                how = "uses the Standard"
            detail = f"{how}, into Reach" if other else how if distance else f"{how}, out of Reach"
            if ship := _deck_for(state, who, other or name):
                if own and ship.id not in own.reach:
                    continue
                detail = crossing_detail(state, who, ship) if own else f"{how if distance else 'Minor'}, aboard"
            elif own and distance:
                detail += f", leaving {own.name}"
            yield Choice(label=name, line=f"move {quoted(name)}", detail=detail)


def _setting_out(state: State, who: Person, to: str | Combatant, route: tuple[str, ...], ship: Ship | None) -> str:
    if isinstance(to, str):
        where = f"to {to}" if route else f"about {to}"
    else:
        where = f"to {to}" if isinstance(to, Ship) else f"into Reach of {to}" + (f", in {to.zone}" if route else "")
    doubtful = any(in_the_way(state, *border) for border in pairwise((who.zone or "", *route)))
    doubtful = doubtful or bool(route and holding(state, who)) or bool(ship and _must_leap(state, who, ship))
    verb = "sprint" if len(route) > 1 else "move"
    return f"{who} tries to {verb} {where}." if doubtful else f"{who} {verb}s {where}."


def start_move(step: Step, who: Person, to: str | Combatant, attack: str = "") -> None:
    goal = to if isinstance(to, str) else to.zone
    route = zones.way(step.state, who.zone, goal)
    if route is None:
        raise Refusal("no-way", f"No zones join {who.zone} to {goal}. `place` puts {who} there anyway.")
    if not isinstance(to, str) and (to.id == who.id or to.id in who.reach):
        raise Refusal("no-change", f"{who} is there already.")
    if ship := _deck_for(step.state, who, to):
        _check_deck(step, who, ship)
    budget.check_free(step, who, "move")
    sprint = len(route) > 1
    move = Move(
        who=who.id,
        route=route,
        near=None if isinstance(to, (str, Ship)) else to.id,
        deck=ship.id if ship else None,
        sprint=sprint,
        attack=attack,
        reasons=_pay(step, who, max(len(route), bool(ship))),
    )
    step.tell(_setting_out, "action", step.state, who, to, route, ship)
    able = reacting.retaliators(step.state, who.id)
    # One who steps up to another within the same melee does not leave it.
    if not (route or ship) and not isinstance(to, str) and set(to.reach) & set(who.reach):
        _proceed(step, move)
    elif able and (step.seat.gm or not all(each.hidden for each in able)):
        step.open(Leaving(provoker=who.id, move=move, free=not step.forced))
    else:
        if able:
            step.say(f"Passed over, so that players see no pause: Retaliate, by {listed(able)}.", "secret")
        zones.disengage(step, who)
        _proceed(step, move)


@RULES.command("move", Where("to", or_who=True), key="m", menu=_destinations, like=ON_TURN)
def move(step: Step, to: str | Combatant) -> None:
    """Move to a zone, or into Reach of someone: Free within the zone, Minor to the next, and a Sprint to Long range.
    A Minor move also goes aboard a ship, or crosses to one in Reach."""
    start_move(step, budget.actor(step), to)


@RULES.command("sprint", Where("to", or_who=True), like=ON_TURN)
def sprint(step: Step, to: str | Combatant) -> None:
    """Move as far as Long range as a Standard action: +1 difficulty on tests until the next turn, except Defend."""
    start_move(step, budget.actor(step), to)


@RULES.command("close-in", Who("target", among=targets.foes_of), targets.WEAPON, like=ON_TURN)
def close_in(step: Step, target: Combatant, weapon: str | None = None) -> None:
    """Move into Reach of someone in the next zone, and attack on arriving: a Minor action and a Standard."""
    who = budget.actor(step)
    distance = zones.distance(step.state, who, target) or decks.water_between(step.state, who, target)
    if not budget.has_standard(who) or (distance and (who.spent.minor or distance > 1 or who.slowed)):
        step.refuse("no-action", f"{who} has not the actions left both to get to {target} and to attack.")
    start_move(step, who, target, attacks.weapon_named(who, weapon).name)


def outnumbers(state: State, who: Person) -> bool:
    """Whether this one's side has more members in the melee than the enemy has."""
    melee = [who.id]
    for id in melee:
        melee += [other.id for other in zones.in_reach(state, state.combatants[id]) if other.id not in melee]
    people = [each for id in melee if isinstance(each := state.combatants[id], Person)]
    return sum(each.members if each.side == who.side else -each.members for each in people) > 0


@RULES.command("withdraw", like=ON_TURN)
def withdraw(step: Step) -> None:
    """Leave Reach with no Retaliate: a Standard action, or Free when one's side outnumbers the enemy there."""
    who = budget.actor(step)
    if not any(step.seat.gm or not each.hidden for each in reacting.enemies_in_reach(step.state, who)):
        raise Refusal("no-change", f"{who} has no enemy in Reach.")
    budget.check_free(step, who, "move")
    if free := outnumbers(step.state, who) and "withdraw" not in who.spent.free:
        budget.free(step, who, "withdraw")
    else:
        budget.standard(step, who)
    step.say(f"{who} withdraws from Reach{', freely, with numbers on that side' if free else ''}.", "action")
    zones.disengage(step, who)
