"""Ship against ship: arrows, siege engines, the ram, grapples and boarding, and evading them."""

from collections.abc import Iterable

from encounter_tui.engine import conditions, turns, zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.sums import total
from encounter_tui.engine.edges.events import Fell, Left, SceneEnded
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Pick, Who
from encounter_tui.engine.state import Combatant, Condition, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions import aiming
from encounter_tui.systems.conan.checks import contest, reacting
from encounter_tui.systems.conan.checks.opposing import Opposed, Reaction
from encounter_tui.systems.conan.damage import blows, landing
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.figures import budget, decks
from encounter_tui.systems.conan.figures.people import Fighter
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet.condition_names import GRAPPLED
from encounter_tui.systems.conan.sheet.qualities import NON_LETHAL
from encounter_tui.systems.conan.sheet.weapons import Weapon
from encounter_tui.systems.conan.ships.stations import AT_SEA, BY, effort_at, manned, take_action

RULES = Chapter()
FLAMING_ARROWS = Weapon(name="Flaming arrows", kind="ranged", range=0, damage=4)
ARROWS = Weapon(name="Arrows", kind="ranged", range=0, damage=4, qualities={NON_LETHAL: 1})
BOARDERS = Weapon(name="Boarders", damage=5, qualities={NON_LETHAL: 1})
RAMMING, RAMMING_WITH_RAM, GRAPPLE_DIFFICULTY = 4, 6, 2


class Broadside(Opposed, tag="conan.broadside"):
    """One ship's attack on another."""

    deed: str
    target: str
    weapon: Weapon | None = None
    cut: bool = False

    def owed(self, state: State) -> Blow | None:
        return (
            Blow(target=self.target, weapon=self.weapon, attacker=self.efforts[0].who)
            if self.won and self.weapon
            else None
        )

    def verdict(self, state: State) -> str:
        ship, target = self.actor(state), state.combatants[self.target]
        if self.deed == "board":
            return f"{ship}'s boarders carry the deck." if self.won else f"{target} holds off the boarders."
        if self.winner == 1:
            return f"{target} evades."
        return f"{ship} {'misses' if not self.won else 'grapples' if self.deed == 'grapple' else 'hits'} {target}."

    def reaction(self, state: State) -> tuple[str, Effort] | None:
        target = state.combatants[self.target]
        if self.deed == "board" or not isinstance(target, Ship) or target.held:
            return None
        return next(
            (("Evaded", effort_at(state, target, helm, "sailing")) for helm in manned(state, target, "helmsman")), None
        )

    def opposable(self, state: State) -> bool:
        target = state.combatants[self.target]
        return (
            len(self.efforts) == 1
            and not target.hero
            and bool(self.reaction(state))
            and reacting.affords(state, target)
            and not self.declined(state)
        )

    def usual_defence(self, state: State) -> Reaction | None:
        unopposed = len(self.efforts) == 1 and self.reaction(state)
        return Reaction(state.combatants[self.target], "evade") if unopposed else None

    def offers(self, state: State) -> Iterable[Choice]:
        target = state.combatants[self.target]
        if not self.judged:
            yield Choice(label=f"{target} evades", line="evade", key="d", detail=reacting.price(target))
        if self.deed == "board":
            yield Choice(label="Cut the grapples", line="cut", key="d")
            if not self.judged and isinstance(target, Ship) and len(manned(state, target, "marines")) > 1:
                yield Choice(label="Other defenders", line="resist", key="w", asks=True)

    def conclude(self, step: Step, absorbed: int) -> None:
        ship, target = as_kind(self.actor(step.state), Ship), step.state.get(self.target, Fighter)
        if not self.won:
            return
        if self.deed == "ram":
            zones.engage(step, ship, target)
            if self.blow and not ship.has("Ram"):
                step.say(f"{ship} has no Ram, and takes half.", "dice")
                recoil = landing.half(total(hit_of(step.state, self.blow).damage()))
                landing.land(step, blows.bare("Ramming", 0, ship).but(called=(recoil, 0)))
        elif self.deed == "grapple" and isinstance(target, Ship):
            zones.engage(step, ship, target)
            for one, other in ((ship, target), (target, ship)):
                step.update(one, grapples=(*(id for id in one.grapples if id != other.id), other.id))
                conditions.give(step, one, Condition(name=GRAPPLED, until="shed"))
        elif self.cut and isinstance(target, Ship):
            _cast_off(step, ship, target)


def _cast_off(step: Step, ship: Ship, other: Ship) -> None:
    for one, freed in ((ship, other), (other, ship)):
        if not step.update(one, grapples=tuple(id for id in step.fresh(one).grapples if id != freed.id)).grapples:
            conditions.lift(step, one, GRAPPLED)


def _declare(step: Step, deed: str, title: str, target: Combatant, weapon: Weapon | None, *efforts: Effort) -> None:
    if target.id == efforts[0].who:
        raise Refusal("bad-target", f"{target} cannot attack itself.")
    if not target.able:
        step.refuse("bad-target", f"{target} is out of the fight.")
    if weapon:
        engine = weapon in step.state.get(efforts[0].who, Ship).engines
        doing = ("attack", "ranged", "siege") if engine else ("attack", "ranged") if deed == "shoot" else ("attack",)
        efforts = (efforts[0].but(doing=doing, other=target.id, weapon=weapon), *efforts[1:])
    contest.declare(step, Broadside(title=title, efforts=efforts, deed=deed, target=target.id, weapon=weapon))


def _shoot(step: Step, target: Combatant, weapon: Weapon, party: str | None) -> None:
    ship, marines = take_action(step, "marines", party)
    if (distance := zones.distance(step.state, ship, target)) is None:
        step.refuse("out-of-range", f"No zones join {ship.zone} to {target.zone}, so {target} is out of range.")
    effort = effort_at(step.state, ship, marines, "ranged-weapons", 1, *aiming.off_range(weapon.range, distance or 0))
    _declare(step, "shoot", f"{ship} shoots at {target}: {weapon.name}", target, weapon, effort)


def _same_zone(step: Step, ship: Ship, target: Combatant, deed: str) -> None:
    if ship.zone != target.zone:
        step.refuse("out-of-reach", f"{target} is in {target.zone}, and {deed} needs the same zone.")


def _enemy_ships(context: Context) -> list[Combatant]:
    acting = context.state.acting
    return [who for who in context.state.able() if isinstance(who, Ship) and acting and who.side != acting.side]


_SHIP = Who("target", among=_enemy_ships)


@RULES.command("flaming-arrows", _SHIP, BY, like=AT_SEA)
def flaming_arrows(step: Step, target: Combatant, party: str | None = None) -> None:
    """Marines test Ranged Weapons at D1, best at Close: 4 cd."""
    _shoot(step, target, FLAMING_ARROWS, party)


@RULES.command("arrows", _SHIP, BY, like=AT_SEA)
def arrows(step: Step, target: Combatant, party: str | None = None) -> None:
    """Marines test Ranged Weapons at D1, best at Close: 4 cd, non-lethal."""
    _shoot(step, target, ARROWS, party)


def _engines(context: Context) -> list[tuple[str, str]]:
    ship = context.state.acting
    return [(engine.name, engine.describe()) for engine in ship.engines] if isinstance(ship, Ship) else []


@RULES.command("siege", _SHIP, Pick("engine", after="with", optional=True, offers=_engines), BY, like=AT_SEA)
def siege(step: Step, target: Combatant, engine: str | None = None, party: str | None = None) -> None:
    """Marines test Ranged Weapons at D1 to loose one of the ship's siege engines."""
    ship = as_kind(turns.actor(step), Ship)
    if not ship.engines:
        raise Refusal("no-engine", f"{ship} has no siege engine. Its file can list some under `engines`.")
    _shoot(step, target, next(each for each in ship.engines if engine in (None, each.name)), party)


@RULES.command("ram", _SHIP, BY, like=AT_SEA)
def ram(step: Step, target: Combatant, party: str | None = None) -> None:
    """The Helmsman tests Sailing at D1 in the same zone: 4 cd and half to the rammer, or with a Ram 6 cd."""
    ship, helm = take_action(step, "helmsman", party)
    budget.check_free(step, ship, "ram")
    _same_zone(step, ship, target, "ramming")
    prow = Weapon(name="Ram", damage=RAMMING_WITH_RAM if ship.has("Ram") else RAMMING)
    _declare(step, "ram", f"{ship} rams {target}", target, prow, effort_at(step.state, ship, helm, "sailing"))


@RULES.command("grapple", _SHIP, BY, like=AT_SEA)
def grapple(step: Step, target: Combatant, party: str | None = None) -> None:
    """Marines test Ranged Weapons at D2 in the same zone. Both ships are then in Reach, and neither can sail."""
    ship, marines = take_action(step, "marines", party)
    _same_zone(step, ship, as_kind(target, Ship), "grappling")
    if decks.lashed(ship, target):
        step.refuse("no-change", f"{ship} and {target} are grappled already.")
    effort = effort_at(step.state, ship, marines, "ranged-weapons", GRAPPLE_DIFFICULTY)
    _declare(step, "grapple", f"{ship} throws grapples at {target}", target, None, effort)


@RULES.command("board", _SHIP, BY, like=AT_SEA)
def board(step: Step, target: Combatant, party: str | None = None) -> None:
    """A Command struggle in Reach, the boarders at D0 if grappled: 5 cd, non-lethal. Resisting costs nothing."""
    ship, marines = take_action(step, "marines", party)
    prize = as_kind(target, Ship)
    if prize.id not in ship.reach:
        step.refuse("out-of-reach", f"{prize} is not in Reach. `sail {prize.ref}` or `grapple {prize.ref}` first.")
    effort = effort_at(step.state, ship, marines, "command", 0 if decks.lashed(ship, prize) else 1)
    strongest = sorted(manned(step.state, prize, "marines"), key=lambda each: -each.support)[:1]
    defence = [effort_at(step.state, prize, defenders, "command") for defenders in strongest]
    _declare(step, "board", f"{ship} boards {prize}", prize, BOARDERS, effort, *defence)


def _defenders(context: Context) -> list[str]:
    frame = context.state.frame
    target = context.state.combatants[frame.target] if isinstance(frame, Broadside) else None
    return [each.name for each in manned(context.state, target, "marines")] if isinstance(target, Ship) else []


@RULES.command("resist", Pick("party", offers=_defenders), group="Ships", answers=True, players=True)
def resist(step: Step, party: str) -> None:
    """Choose which Marines meet the boarders. Otherwise it is the largest party."""
    frame = step.top(Broadside, "Nobody is boarding.")
    ship = step.state.get(frame.target, Ship)
    step.on_behalf(ship)
    if frame.deed != "board" or frame.begun or frame.efforts[1].bonus or frame.efforts[1].fortune:
        raise Refusal("too-late", "The defenders against a boarding are chosen before they buy or roll dice.")
    defenders = next(each for each in ship.stations if each.name == party)
    step.say(f"{ship}'s {party} meet the boarders.")
    step.revise(frame.with_effort(1, effort_at(step.state, ship, defenders, "command")))


@RULES.command("cut", group="Ships", answers=True, players=True)
def cut(step: Step) -> None:
    """Have boarders who won cut the grapples."""
    frame = step.top(Broadside, "Only boarders who have just won can cut the grapples.")
    ship = frame.actor(step.state)
    step.on_behalf(ship)
    if (
        frame.deed != "board"
        or not frame.won
        or frame.cut
        or not decks.lashed(ship, step.state.combatants[frame.target])
    ):
        raise Refusal("not-now", "Only boarders who have just won can cut the grapples.")
    step.say("The boarders cut the grapples.")
    step.revise(frame.but(cut=True))


@RULES.command("evade", group="Reactions", answers=True, players=True)
def evade(step: Step) -> None:
    """The Helmsman's reaction to arrows, an engine, a grapple or a ram: Sailing at D1, making a struggle."""
    frame = contest.before_the_roll(step, step.top(Broadside, "No ship is under attack."), "Evading")
    ship = step.state.get(frame.target, Ship)
    if len(frame.efforts) > 1 or frame.deed == "board":
        raise Refusal(
            "already-opposed",
            "Boarders are resisted, not evaded." if frame.deed == "board" else f"{ship} is evading already.",
        )
    if not (helms := manned(step.state, ship, "helmsman")):
        raise Refusal("empty-station", f"{ship} has nobody at Helmsman.")
    budget.check_free(step, ship, "evade")
    effort = effort_at(step.state, ship, helms[0], "sailing").but(defending=True)
    step.on_behalf(step.state.combatants[effort.leader.who])
    reacting.react(step, ship, "tries to evade")
    step.revise(contest.faced(frame.but(efforts=(frame.efforts[0], effort))))


def _menu(context: Context) -> Iterable[Choice]:
    ship = as_kind(context.state.combatants[context.state.turn or ""], Ship)
    parties = [each.name for each in manned(context.state, ship, "marines") if each.name not in ship.spent.stations]
    for target in _enemy_ships(context):
        deeds = [
            ("Flaming arrows", f"flaming-arrows {target.ref}", "4 cd"),
            ("Arrows", f"arrows {target.ref}", "4 cd, non-lethal"),
            *((each.name, f"siege {target.ref} with {quoted(each.name)}", each.describe()) for each in ship.engines),
            ("Grapple", f"grapple {target.ref}", "D2"),
            ("Board", f"board {target.ref}", "5 cd, non-lethal"),
        ]
        for label, line, detail in deeds:
            for party in parties if len(parties) > 1 else [""]:
                by = f" by {party}" if party else ""
                yield Choice(
                    label=f"{label}: {target.name}{by}",
                    line=line + (f" by {quoted(party)}" if party else ""),
                    detail=detail,
                )
        yield Choice(label=f"Ram: {target.name}", line=f"ram {target.ref}", detail="the Helmsman's action")


@RULES.command("engage", label="Attack a ship", menu=_menu, like=AT_SEA)
def engage(step: Step) -> None:
    """List the acting ship's attacks."""
    raise Refusal(
        "missing-argument", "Name the attack: `flaming-arrows`, `arrows`, `siege`, `grapple`, `board` or `ram`."
    )


@RULES.offer
def _orders(state: State) -> Iterable[Choice]:
    if isinstance(state.acting, Ship):
        yield Choice(label="Attack", line="engage", key="a", asks=True)


@RULES.on(Fell)
@RULES.on(Left)
def _go_down(step: Step, event: Fell | Left) -> None:
    if isinstance(ship := event.who, Ship) and (isinstance(event, Left) or ship.sunk):
        for id in ship.grapples:
            _cast_off(step, ship, step.state.get(id, Ship))


@RULES.on(SceneEnded)
def _part(step: Step, _: SceneEnded) -> None:
    for ship in step.state.present():
        if isinstance(ship, Ship) and ship.grapples:
            step.update(ship, grapples=())
