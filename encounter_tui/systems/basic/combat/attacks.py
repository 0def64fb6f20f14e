"""Declaring an attack or a riposte, and changing it before the roll."""

from collections.abc import Iterable, Iterator

from encounter_tui.engine import turns, zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.dialogue import vouch
from encounter_tui.engine.params import Context, Marks, Pick, Who
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.basic.combat.blows import AIMS, LOCATIONS, Blow
from encounter_tui.systems.basic.combat.turn import Bout, acting, actor, check_free, close_in, likeliest, take_turn
from encounter_tui.systems.basic.dice import percentile
from encounter_tui.systems.basic.figures.characters import Character, character, percent
from encounter_tui.systems.basic.figures.gear import Weapon

RULES = Chapter()
_NOWHERE = "anywhere"


def _arms(who: Character) -> Iterator[tuple[str, str]]:
    for weapon in who.arms():
        chance = percentile.of_skill(who, weapon.skill_name, weapon=True)
        yield weapon.name, who.private(f"{percent(chance.total)}, {weapon.damage or 'damage called'}")


def _aims(_: Context) -> Iterator[tuple[str, str]]:
    return ((place, f"{penalty}%" if penalty else "") for place, penalty in AIMS.items())


class Target(Who):
    """Anyone at all may be named; the list puts the likeliest first, with how they stand."""

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        people = [character(context.state, who.id) for who in (self.among(context) if self.among else ())]
        return [(who.name, ", ".join(filter(None, self._marks(context.state, who)))) for who in people]

    @staticmethod
    def _marks(state: State, who: Character) -> tuple[str | None, ...]:
        hp = None if who.hp is None or who.out else who.private(f"HP {who.hp}/{who.max_hp}", who.side)
        elsewhere = state.acting and who.zone != state.acting.zone
        return hp, who.fate() if who.out else None, f"in {who.zone}" if elsewhere else None


def _targets(context: Context) -> list[Character]:
    id = context.state.turn
    everyone = likeliest(context.state, character(context.state, id), hostile=True) if id else []
    return Marks(
        (who for who in everyone if who.id != id and (who.able or who.last_blow == context.state.round)),
        context.state.acting,
    )


def _weapon(step: Step, who: Character, target: Character, name: str | None) -> Weapon:
    arms = who.arms()
    if name is None and who.zone != target.zone:
        name = next((each.name for each in arms if each.missile and each.structure != 0), None)
    weapon = next(each for each in arms if name in (None, each.name))
    if weapon.structure == 0:
        step.refuse("broken", f"{who}'s {weapon.name} is broken.")
    if not weapon.missile:
        close_in(step, who, target, weapon.name)
    return weapon


def _strike(step: Step, who: Character, target: Character, weapon: str | None, aim: str, *, riposte: bool) -> None:
    if who.id == target.id:
        step.refuse("self-attack", f"{who} cannot be their own target.")
    if target.away:
        step.refuse("away", f"{target} is away. `back` returns them.")
    check_free(step, who, "attack")
    blow = Blow(attacker=who.id, target=target.id, weapon=_weapon(step, who, target, weapon), aim=aim, riposte=riposte)
    step.put(step.state.part(Bout).but(exchange=(target.id, who.id), riposte=False))
    if not blow.weapon.missile and step.fresh(who).zone == target.zone:
        zones.engage(step, who, target)
    step.open(blow)
    step.say(f"{blow.title(step.state)}.", "action")


_AT = Pick("location", after="at", optional=True, offers=_aims)


@RULES.command(
    "attack",
    Target("target", among=_targets),
    Pick("weapon", after="with", optional=True, offers=lambda context: _arms(acting(context.state))),
    _AT,
    key="a",
    when=turns.needs_turn,
    settles=True,
    players=True,
)
def attack(step: Step, target: Character, weapon: str | None = None, location: str = "") -> None:
    """Attack anyone, with the first weapon unless another is named. The head is at -20%, and an arm at -10%."""
    who = actor(step)
    take_turn(step, who)
    _strike(step, who, target, weapon, location, riposte=False)


def _ripostes_with(context: Context) -> Iterable[tuple[str, str]]:
    exchange = context.state.part(Bout).exchange
    return _arms(character(context.state, exchange[0])) if exchange else ()


def _no_exchange(state: State) -> str | None:
    return None if state.part(Bout).exchange else "No riposte has been earned: nobody has been attacked in this turn."


@RULES.command(
    "riposte",
    Pick("weapon", after="with", optional=True, offers=_ripostes_with),
    _AT,
    when=_no_exchange,
    settles=True,
    players=True,
)
def riposte(step: Step, weapon: str | None = None, location: str = "") -> None:
    """Make the free attack that a defence has just earned. It can be dodged, but not parried."""
    bout = step.state.part(Bout)
    who, target = (character(step.state, id) for id in bout.exchange or ())
    step.on_behalf(who)
    if not (who.able and target.able):
        step.refuse("unable", f"{target if who.able else who} is no longer in the fight.")
    elif not bout.riposte:
        step.refuse("no-riposte", f"{who} has no riposte: that takes a critical defence, or a small shield's parry.")
    _strike(step, who, target, weapon, location, riposte=True)


@RULES.offer
def _riposte_earned(state: State) -> Iterator[Choice]:
    bout = state.part(Bout)
    if bout.riposte and bout.exchange:
        yield Choice(label=f"{state.combatants[bout.exchange[0]]} ripostes", line="riposte")
        yield Choice(label="Riposte", line="riposte", key="r")


def _unrolled(state: State) -> Blow:
    if not isinstance(blow := state.frame, Blow) or blow.rolled:
        raise Refusal("not-now", "That is chosen after `attack` and before its roll.")
    return blow


@RULES.command("aim", Pick("location", offers=lambda context: (*_aims(context), _NOWHERE)), answers=True, players=True)
def aim(step: Step, location: str) -> None:
    """Aim the attack that is about to be rolled."""
    blow = _unrolled(step.state)
    vouch(step)
    step.revise(blow.but(aim="" if location == _NOWHERE else location))
    place = "no longer aims" if location == _NOWHERE else f"aims at the {location}"
    step.say(f"{step.state.combatants[blow.attacker]} {place}.")


@RULES.command(
    "wield",
    Pick("weapon", offers=lambda context: _arms(_unrolled(context.state).people(context.state)[0])),
    answers=True,
    players=True,
)
def wield(step: Step, weapon: str) -> None:
    """Make the attack that is about to be rolled with another weapon."""
    blow = _unrolled(step.state)
    vouch(step)
    who, target = blow.people(step.state)
    step.revise(blow.but(weapon=_weapon(step, who, target, weapon)))
    step.say(f"{who} uses {weapon} instead.")


class Face(Pick):
    """A location by its face on the d6, by its name, or `?`."""

    def known(self, context: Context) -> list[tuple[str, str]]:
        faces = ((str(face), place) for face, place in enumerate(LOCATIONS, 1))
        return [*faces, *((place, place) for place in LOCATIONS), ("?", "")]


@RULES.command("location", Face("location", offers=lambda _: (*LOCATIONS, ("?", "roll"))), answers=True, players=True)
def location(step: Step, location: str) -> None:
    """Give the d6 for where a blow lands: 1 head, 2 left arm, 3 right arm, 4 trunk, 5 left leg, 6 right leg."""
    otherwise = "No blow has landed, so there is no location to give."
    blow = step.top(Blow, otherwise)
    if blow.stage == "attack" or (blow.over and not blow.landed):
        raise Refusal("not-now", otherwise)
    who = step.state.combatants[blow.attacker]
    step.on_behalf(who)
    if blow.aim:
        raise Refusal("not-now", f"This blow was aimed, and lands on the {blow.aim}.")
    if blow.location and not step.seat.gm:
        raise Refusal("not-yours", f"The blow has landed on the {blow.location}, and only the GM can change that.")
    if location:
        step.by_hand()
    place = location or LOCATIONS[step.roll(who, 1, 6)[0] - 1]
    step.revise(blow.but(location=place))
    step.say(f"The blow lands on the {place}{' instead' * bool(blow.over and blow.location)}.")
