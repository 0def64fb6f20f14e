"""A melee, ranged or threaten attack as an open action, and how one is declared."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

from encounter_tui.engine import conditions
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import STRANGER, gm_only, listed
from encounter_tui.engine.views.questions import Choice
from encounter_tui.procedures import orders
from encounter_tui.systems.conan.actions import aiming, exploit, targets
from encounter_tui.systems.conan.checks import contest, paying, reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.opposing import Opposed, Reaction
from encounter_tui.systems.conan.damage.blows import Blow
from encounter_tui.systems.conan.dice import rolls, telling
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.dice.terms import scored
from encounter_tui.systems.conan.figures import bearing, budget
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet.condition_names import EXPLOITING, UNAWARE
from encounter_tui.systems.conan.sheet.modifiers import ON_A_TEST
from encounter_tui.systems.conan.sheet.qualities import CAVALRY, SUBTLE, VOLLEY
from encounter_tui.systems.conan.sheet.weapons import DEFENCE_AGAINST, SKILL_FOR, Weapon

if TYPE_CHECKING:
    from fractions import Fraction

PROTECT_DIFFICULTY = 2
NO_GUARD = "no Guard"


class Attack(Opposed, tag="conan.attack"):
    target: str
    weapon: Weapon
    thrown: bool = False
    extra: Reasons = ()
    """Combat dice from Exploit and Volley."""
    exploit: bool = False
    charge: bool = False
    protecting: bool = False
    """The opposing side is a protector who has yet to pass."""
    shielded: bool = False
    """Someone has tried to Protect the target."""
    granted: bool = False
    """The GM has given it for nothing."""
    aim: Reasons | None = None
    """What range and Reach added to its difficulty."""

    @property
    def kind(self) -> str:
        return "ranged" if self.thrown else self.weapon.kind

    def defence(self, state: State, who: Person) -> str:
        """A shield lets Parry stop a missile, where that is the better skill."""
        skill = DEFENCE_AGAINST[kind := self.kind]
        if kind != "ranged" or not who.shield:
            return skill
        dodge, parry = who.rating(skill), who.rating("parry")
        return skill if dodge and (not parry or dodge.tn + dodge.focus > parry.tn + parry.focus) else "parry"

    def met_by(self, state: State, who: Person, skill: str | None = None, *, protecting: bool = False) -> Effort:
        """The effort of one who Defends against it, or Protects."""
        return rolls.effort_of(
            who,
            skill or self.defence(state, who),
            PROTECT_DIFFICULTY if protecting else 1,
            defending=not protecting,
            doing=("defend",),
            other=state.combatants[self.efforts[0].who],
            weapon=self.weapon,
            met=self.kind,
        )

    def defending(self, state: State) -> Effort | None:
        target = state.combatants[self.target]
        return self.met_by(state, target) if len(self.efforts) == 1 and isinstance(target, Person) else None

    def owed(self, state: State) -> Blow | None:
        if not self.won:
            return None
        return _BLOW.but(
            target=self.target,
            weapon=self.weapon,
            attacker=self.efforts[0].who,
            extra=self.extra,
            exploit=self.exploit,
            charge=self.charge,
        )

    def verdict(self, state: State) -> str:
        attacker, target = _named(self.actor(state), state.combatants[self.target])
        if self.winner == 1:
            return f"{target} {'stands firm against' if self.kind == 'threaten' else 'fends off'} {attacker}."
        return f"{attacker} {'hits' if self.won else 'misses'} {target}."

    def protectors(self, state: State) -> list[Person]:
        target, found = state.combatants[self.target], []
        for id in () if self.shielded else target.reach:
            who = state.combatants[id]
            ally = who.side == target.side and id != self.efforts[0].who
            if ally and type(who) is Person and not reacting.cannot_react(who):
                found.append(who)
        return found

    def stand_ins(self, state: State) -> list[Person]:
        return [who for who in self.protectors(state) if not orders.of(state, who)]

    def usual_defence(self, state: State) -> Reaction | None:
        target, defence = state.combatants[self.target], self.defending(state)
        return Reaction(target, "defend", reacting.discounts(state, defence)) if defence else None

    def opposable(self, state: State) -> bool:
        target = state.combatants[self.target]
        if len(self.efforts) > 1 or target.hero or not isinstance(target, Person):
            return False
        offered = bearing.on_offer(state, target, self.efforts[0].as_attacked)
        if any(ability.rows[at].given & ON_A_TEST for _, ability, at in offered):
            return True
        declines = reacting.cannot_react(target) or self.declined(state)
        able = [*self.stand_ins(state), *([] if declines else [target])]
        return any(
            reacting.affords(state, who, reacting.discounts(state, self.met_by(state, who, "parry"))) for who in able
        )

    def reaction(self, state: State) -> tuple[str, Effort] | None:
        target = state.combatants[self.target]
        if not isinstance(target, Person) or reacting.cannot_react(target):
            return None
        return "Defended", self.met_by(state, target)

    def chance(self, state: State, efforts: tuple[Effort, ...]) -> "Fraction | None":
        # A protector's roll changes the target, so one figure would mislead.
        return None if self.protecting else Contest.chance(self, state, efforts)

    def reviewed(self, step: Step) -> Self:
        if not (self.protecting and self.efforts[1].complete):
            return self
        state, attack = step.state, self.efforts[0]
        protection, protector = scored(state, self.efforts[1]), state.get(self.efforts[1].who, Person)
        if not protection.passed:
            step.say(telling.told(state, protection), "dice")
            step.say(f"{protector} fails to protect {state.combatants[self.target]}.")
            return self.but(efforts=(attack,), protecting=False)
        step.say(f"{protector} takes the attack in place of {state.combatants[self.target]}.")
        return self.but(efforts=(self.turned_on(protector), self.efforts[1]), target=protector.id, protecting=False)

    def turned_on(self, protector: Person) -> Effort:
        """The attacker's effort, once a protector has stepped in."""
        attack = self.efforts[0]
        others = tuple(reason for reason in attack.reasons if reason[0] != aiming.OUTREACHED)
        return attack.but(
            reasons=(*others, *(aiming.outreached(self.weapon, protector) if self.kind == "melee" else ())),
            other=protector.id,
            opposed=(),
        )

    def check(self, step: Step) -> None:
        attacker, target = step.state.get(self.efforts[0].who, Person), step.state.get(self.target, Fighter)
        held = (each for each in attacker.attacks if each.name == self.weapon.name)
        _check(step, attacker, target, next(held, self.weapon.but(dropped=True)))
        aiming.aimed(step, attacker, target, self.weapon, self.thrown)

    def resumed(self, step: Step) -> Self:
        """The range, or the target's Guard, may have changed. One that the GM forced stays as it was."""
        frame = Contest.resumed(self, step)
        if self.aim is None or self.excused:
            return frame
        effort = frame.efforts[0]
        attacker, target = step.state.get(effort.who, Person), step.state.get(self.target, Fighter)
        aim, stale = aiming.aimed(step, attacker, target, self.weapon, self.thrown), dict(self.aim)
        kept = (each for each in effort.reasons if each[0] not in (*stale, aiming.OUTREACHED))
        effort = effort.but(reasons=(*kept, *aim))
        if self.kind == "melee" and not effort.leader.given:
            effort = effort.but(bonus=tuple(each for each in effort.bonus if each[0] != NO_GUARD))
            effort = _inside_the_guard(effort, self.weapon, target)
        return frame.with_effort(0, effort).but(aim=aim)

    def advance(self, step: Step) -> None:
        if self.protecting and step.seat.gm and step.state.combatants[self.efforts[1].who].rolls == "app":
            # The protector goes first, so that the ally can still Defend if that fails.
            self.roll(step, "", step.state.combatants[self.efforts[1].who])
        else:
            Contest.advance(self, step)

    def offers(self, state: State) -> Iterable[Choice]:
        if self.judged:
            return
        target = state.combatants[self.target]
        if defence := self.defending(state):
            price = reacting.price(target, reacting.discounts(state, defence))
            yield Choice(label=f"{target} Defends", line="defend", key="d", detail=price)
            for at, who in enumerate(self.protectors(state)):
                price = reacting.price(who, reacting.discounts(state, self.met_by(state, who, protecting=True)))
                protect = Choice(label=f"{who} Protects", line=f"protect {who.ref}", key="" if at else "p")
                yield protect.but(detail=price, ordered=bool(orders.of(state, who)))
        yield Choice(label="Weapon", line="with", key="w", asks=True)
        if self.weapon.has(VOLLEY):
            yield Choice(label="Volley", line="volley", key="v", detail="1 Load")
        if self.weapon.has(SUBTLE):
            yield Choice(label="Test to notice it", line="notice", asks=True)
        if self.weapon.has(CAVALRY):
            yield Choice(label="Charge", line="charge", key="c")

    def conclude(self, step: Step, absorbed: int) -> None:
        if not self.thrown:
            return
        attacker = step.state.get(self.efforts[0].who, Person)
        for weapon in attacker.attacks:
            if weapon.name == self.weapon.name:
                step.update(attacker, attacks=attacker.with_weapon(weapon.but(dropped=True)))


# A record is quicker to copy than to make.
_ATTACK = Attack(title="", target="", weapon=Weapon(name=""))
_BLOW = Blow(target="", weapon=_ATTACK.weapon)


def _named(attacker: Combatant, target: Combatant) -> tuple[str, str]:
    """Players are told of a blow between one whom they see and one whom they do not."""
    if attacker.hidden == target.hidden:
        return str(attacker), str(target)
    return (
        (gm_only(attacker.name, "Someone unseen"), str(target))
        if attacker.hidden
        else (str(attacker), gm_only(target.name, STRANGER))
    )


def weapon_named(who: Person, name: str | None) -> Weapon:
    if name is None:
        return targets.weapon_of(who)
    for weapon in who.attacks:
        if weapon.name == name:
            return weapon
    raise LookupError(name)


def _check(step: Step, attacker: Person, target: Fighter, weapon: Weapon) -> None:
    if type(target) is Ship:
        step.refuse(
            "cannot-hurt", f"A person's weapon cannot hurt a ship. {target} is for a ship's stations to attack."
        )
    if weapon.kind == "threaten" and not isinstance(target, Person):
        raise Refusal("cannot-hurt", f"{target} has no mind to threaten.")
    if target.id == attacker.id or not target.able:
        step.refuse(
            "bad-target",
            f"{target} is {'the one attacking' if target.able else 'out of the fight'}. Choose another target.",
        )
    budget.check_free(step, attacker, "attack")
    if weapon.dropped:
        step.refuse("dropped", f"{attacker} has dropped {weapon.name}. `pick-up` gets it back.")


def _inside_the_guard(effort: Effort, weapon: Weapon, target: Fighter) -> Effort:
    if isinstance(target, Person) and not target.has_guard:
        return effort.with_bonus(NO_GUARD, target.outreaches(weapon.reach))
    return effort


def start(
    step: Step,
    attacker: Person,
    target: Fighter,
    weapon: Weapon,
    reasons: Reasons = (),
    *,
    thrown: bool = False,
    action: bool = True,
    retaliating: int | None = None,
) -> Attack:
    """Declares an attack whose action has been paid for. `retaliating` is the Doom that it cost as a reaction."""
    _check(step, attacker, target, weapon)
    aiming.loose(step, attacker, weapon)
    melee = weapon.kind == "melee" and not thrown
    aim = aiming.aimed(step, attacker, target, weapon, thrown)
    kind, skill = ("ranged", SKILL_FOR["ranged"]) if thrown else (weapon.kind, weapon.tested)
    effort = rolls.effort_of(attacker, skill, doing=("attack", kind), other=target, weapon=weapon)
    if aim or reasons:
        effort = effort.but(reasons=effort.reasons + aim + reasons)
    if retaliating is not None:
        effort = effort.but(doing=(*effort.doing, "retaliate"), paid=retaliating)
    if melee:
        effort = _inside_the_guard(effort, weapon, target)
    exploiter = exploit.edge_for(step.state, attacker, target)
    edge = exploiter.condition(EXPLOITING) if exploiter else None
    dice = (edge.rating or 0) if edge else 0
    verb = "threatens" if weapon.kind == "threaten" else "attacks"
    (one, other), tool = _named(attacker, target), gm_only(weapon.name, "something") if attacker.hidden else weapon.name
    frame = _ATTACK.but(
        title=f"{one} throws {tool} at {other}" if thrown else f"{one} {verb} {other} with {tool}",
        efforts=(effort.with_bonus("Exploit", dice) if dice else effort,),
        action=action,
        upright=step.fresh(attacker).able,
        target=target.id,
        weapon=weapon,
        thrown=thrown,
        aim=aim,
        exploit=bool(edge),
        extra=(("Exploit", dice),) if dice else (),
    )
    if exploiter:
        conditions.use_up(step, exploiter, EXPLOITING)
        step.update(exploiter, exploited=None)
    paid = paying.pay(step, attacker, weapon.name, weapon.cost, weapon.uses) if weapon.cost or weapon.uses else ""
    frame = contest.declare(step, frame)
    if paid or weapon.if_:
        terms = (f"is for use if {weapon.if_}" if weapon.if_ else "", f"is paid for: {paid}" if paid else "")
        step.say(f"{weapon.name} {listed(filter(None, terms))}.", "dice")
    if attacker.conditions and attacker.condition(UNAWARE):
        conditions.lift(step, attacker, UNAWARE)
    return frame


def open_attack(step: Step, what: str) -> Attack:
    return contest.before_the_roll(
        step, step.top(Attack, f"{what} needs a person's open attack. A ship's is met with `evade`."), what
    )


def loose_a_volley(step: Step, frame: Attack, attacker: Person) -> None:
    """For an attack that has the Load for it, and room for the die."""
    effort = frame.efforts[0]
    if attacker.loads:
        step.update(attacker, loads=attacker.loads - 1)
    step.tell(lambda: f"{attacker} spends a Load on a Volley: +1d20 and +1 cd.", "dice")
    effort = effort.but(bonus=(*effort.bonus, ("Volley", 1)))
    step.revise(frame.with_effort(0, effort).but(extra=(*frame.extra, ("Volley", 1))))
