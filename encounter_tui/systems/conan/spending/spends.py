"""Momentum spends. An Immediate one needs no passed test, and a hero may pay it with Doom; a Regular one does."""

from collections.abc import Callable
from typing import Any

from encounter_tui.engine import conditions, zones
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import match, match_name
from encounter_tui.engine.secrets import seen_by
from encounter_tui.engine.state import Combatant, Condition, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import titled
from encounter_tui.systems.conan.actions import guard
from encounter_tui.systems.conan.checks import contest, reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.damage import harm
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.damage.hits import hit_of
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.bearing import proof_in
from encounter_tui.systems.conan.figures.people import BODY, MIND, Fighter, Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet.condition_names import CONFIDENT, PRONE
from encounter_tui.systems.conan.sheet.weapons import LOCATIONS
from encounter_tui.systems.conan.ships import stations

MOST_OBSTACLES, MOST_CONFIDENCE = 3, 4
OBSTACLE, OTHER = "Obstacle", "other"


class Spend(Value):
    rule: Callable[[Step, Combatant, int, str], int]
    """Takes the spender, how many times, and any further word. Returns the cost."""
    about: str
    immediate: bool
    repeats: bool


SPENDS: dict[str, Spend] = {}
ELSEWHERE = {"create-opportunity": "1 each: a bonus d20", "reroll-damage": "1: reroll damage dice"}


def _spend(name: str, about: str, *, immediate: bool = False, repeats: bool = False) -> Callable[[Any], Any]:
    def declare(rule: Callable[[Step, Combatant, int, str], int]) -> Any:
        SPENDS[name] = Spend(rule, about, immediate, repeats)
        return rule

    return declare


def _hit(step: Step, who: Combatant) -> tuple[Contest, Blow]:
    frame = contest.current(step)
    if frame.blow is None or frame.blow.attacker is None or frame.effort_of(who) != 0:
        raise Refusal("no-hit", f"That spend is for an attack of {who}'s that has hit.")
    return frame, frame.blow


def _add(step: Step, who: Combatant, name: str, times: int = 1, **changes: Any) -> None:
    frame, blow = _hit(step, who)
    if name in blow.spends and not SPENDS[name].repeats:
        raise Refusal("no-change", f"{titled(name)} has been bought for this attack already.")
    if proof := proof_in(hit_of(step.state, blow).wards, name):
        step.refuse("immune", f"{step.state.combatants[blow.target]} is immune to {titled(name)} ({proof}).")
    step.revise(frame.but(blow=blow.but(spends={**blow.spends, name: blow.spends.get(name, 0) + times}, **changes)))


def _struck(step: Step, who: Combatant) -> Person:
    return step.state.get(_hit(step, who)[1].target, Person)


@_spend("bonus-damage", "1 each: +1 damage", repeats=True)
def _bonus_damage(step: Step, who: Combatant, times: int, _: str) -> int:
    _add(step, who, "bonus-damage", times)
    return times


@_spend("penetration", "1 each: ignore 2 soak", repeats=True)
def _penetration(step: Step, who: Combatant, times: int, _: str) -> int:
    _add(step, who, "penetration", times)
    return times


@_spend("break-guard", "2: the target loses Guard")
def _break_guard(step: Step, who: Combatant, _: int, __: str) -> int:
    if not (target := _struck(step, who)).has_guard:
        step.refuse("no-change", f"{target} has no Guard to break.")
    _add(step, who, "break-guard")
    return 2


@_spend("disarm", "2, or 3 if two-handed: the weapon drops")
def _disarm(step: Step, who: Combatant, _: int, name: str) -> int:
    target = _struck(step, who)
    held = [(weapon.name, weapon) for weapon in target.in_hand if weapon.listed and weapon.kind != "threaten"]
    if not held:
        raise Refusal("no-change", f"{target} holds no weapon.")
    weapon = match(name, held, "weapon in hand") if name else held[0][1]
    _add(step, who, "disarm", disarm=weapon.name)
    return 2 + weapon.two_handed


@_spend("called-shot", "2: choose the location, or a squad's leader")
def _called_shot(step: Step, who: Combatant, _: int, where: str) -> int:
    target = _struck(step, who)
    if _hit(step, who)[1].sacrifice == "armor":
        raise Refusal("too-late", "The armor where it landed has been given up. `undo` that first.")
    places = (*(("leader",) if target.behind else ()), *LOCATIONS)
    if not where and not target.behind:
        raise Refusal("missing-argument", "Name the location, like `spend called-shot head`.")
    _add(step, who, "called-shot", aimed=match_name(where or "leader", places, "location"))
    return 2


@_spend("subdue", "1: the attack is Non-lethal")
def _subdue(step: Step, who: Combatant, _: int, __: str) -> int:
    _add(step, who, "subdue")
    return 1


def beside(state: State, blow: Blow) -> list[Combatant]:
    """In Reach of the target; the attacker's other opponents count, since all share one melee (house)."""
    target, attacker = state.combatants[blow.target], state.combatants[blow.attacker or blow.target]
    near = [*zones.in_reach(state, target), *(zones.in_reach(state, attacker) if target.id in attacker.reach else ())]
    others = {who.id: who for who in near if who.id not in (attacker.id, target.id, *blow.secondary)}
    return sorted(others.values(), key=lambda who: who.side != target.side)


@_spend("secondary-target", "2: another in Reach of the target takes half", repeats=True)
def _secondary_target(step: Step, who: Combatant, _: int, name: str) -> int:
    blow = _hit(step, who)[1]
    near = beside(step.state, blow)
    if not name and len(near) != 1:
        raise Refusal("missing-argument", "Name one in Reach of the target, like `spend secondary-target WHO`.")
    known = ((each.name, step.state.combatants[each.id]) for each in seen_by(step.seat, step.state).present())
    other = match(name, known, "combatant") if name else near[0]
    if other not in near:
        step.refuse("out-of-reach", f"{other} is not another in Reach of {step.state.combatants[blow.target]}.")
    _add(step, who, "secondary-target", secondary=(*blow.secondary, other.id))
    return 2


@_spend("swift-action", "2, or 1 to attack with another weapon: another Standard action, at +1 difficulty")
def _swift_action(step: Step, who: Combatant, _: int, how: str) -> int:
    person = as_kind(who, Fighter)
    second = bool(how) and bool(match_name(how, ("second-weapon",), "kind of Swift Action"))
    if person.spent.swift or step.state.turn != who.id:
        step.refuse("no-action", f"Swift Action comes once a round, in {who}'s own turn.")
    if isinstance(person, Ship):
        stations.act_again(step, person, None, swiftly=True)
        return 2
    person = as_kind(person, Person)
    if second and not any(map(person.is_second, person.in_hand)):
        step.refuse("no-weapon", f"{who} has no second weapon in hand.")
    step.update(person, extra=(*person.extra, 1))
    budget.note(step, person, swift=True, paired=second)
    return 1 if second else 2


@_spend("confidence", "1 each, up to 4: 1 cd of Morale until the next turn", repeats=True)
def _confidence(step: Step, who: Combatant, times: int, _: str) -> int:
    had = as_kind(who, Person).condition(CONFIDENT)
    if (dice := times + ((had.rating or 0) if had else 0)) > MOST_CONFIDENCE:
        step.refuse("too-many", f"Confidence gives up to {MOST_CONFIDENCE} cd of Morale.")
    conditions.give(step, who, Condition(name=CONFIDENT, rating=dice, until="turn-start", whose=who.id))
    return times


@_spend("withdraw", "1: leave Reach with no Retaliate")
def _withdraw(step: Step, who: Combatant, _: int, __: str) -> int:
    if not reacting.enemies_in_reach(step.state, who):
        raise Refusal("no-change", f"{who} has no enemy in Reach.")
    budget.check_free(step, as_kind(who, Fighter), "move")
    zones.disengage(step, who)
    return 1


@_spend("obtain-information", "1 each: one question answered", repeats=True)
def _obtain_information(step: Step, who: Combatant, times: int, question: str) -> int:
    if question:
        step.say(f"{who} asks: {question}", "note")
    return times


@_spend("change-stance", "1: stand, or drop Prone")
def _change_stance(step: Step, who: Combatant, _: int, __: str) -> int:
    (guard.rise if who.condition(PRONE) else guard.duck)(step, as_kind(who, Person))
    return 1


@_spend(OTHER, "any amount: whatever the table agrees", immediate=True, repeats=True)
def _other(step: Step, who: Combatant, cost: int, text: str) -> int:
    if not text:
        raise Refusal("missing-argument", 'Say what it buys, like `spend other 1 "finds the loose stone"`.')
    step.say(f"{who}: {text}", "note")
    return cost


@_spend("second-wind", "1 each: 1 Vigor or Resolve back", immediate=True, repeats=True)
def _second_wind(step: Step, who: Combatant, times: int, stress: str) -> int:
    person = as_kind(who, Person)
    usual = "resolve" if person.body.missing == 0 and person.mind.missing else "vigor"
    words = BODY if match_name(stress or usual, ("vigor", "resolve"), "stress") == "vigor" else MIND
    if (missing := person.track(words).missing) is not None and missing < times:
        step.refuse(
            "no-change", f"{who} has lost {who.private(f'only {missing}' if missing else 'no', 'less')} {words.stress}."
        )
    harm.restore(step, person, words, times)
    return times


@_spend("create-obstacle", "2 each, up to 3: +1 difficulty on an enemy's test", immediate=True, repeats=True)
def _create_obstacle(step: Step, who: Combatant, times: int, whose: str) -> int:
    frame = contest.before_the_roll(step, contest.current(step), "Create Obstacle")
    leaders = enumerate(step.state.combatants[effort.who] for effort in frame.efforts)
    enemies = [(at, each) for at, each in leaders if each.hero != who.hero]
    if not enemies:
        raise Refusal("not-testing", f"No enemy of {who} is testing.")
    at = min((at for at, _ in enemies), key=lambda at: frame.efforts[at].leader.given)
    if whose and len(enemies) > 1:
        seen = seen_by(step.seat, step.state).combatants
        at = match(
            whose, ((seen[each.id].name, at) for at, each in enemies if not seen[each.id].removed), "such tester"
        )
    effort = frame.efforts[at]
    if sum(by for reason, by in effort.reasons if reason == OBSTACLE) + times > MOST_OBSTACLES:
        step.refuse("too-many", f"Obstacles can raise one test by up to {MOST_OBSTACLES}.")
    if effort.leader.given:
        step.refuse("too-late", "Create Obstacle comes before the roll.")
    step.revise(frame.with_effort(at, effort.with_reason(OBSTACLE, times)))
    return 2 * times
