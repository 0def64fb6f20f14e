"""The commands that make a person's attack, or change one that is open."""

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Context, Pick, Who
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.conan.actions import targets
from encounter_tui.systems.conan.actions.attacks import Attack, loose_a_volley, open_attack, start, weapon_named
from encounter_tui.systems.conan.checks import paying
from encounter_tui.systems.conan.dice.terms import terms_of
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.budget import ON_TURN
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.sheet.qualities import VOLLEY

RULES = Chapter()


@RULES.command("attack", Who("target", among=targets.foes_of), targets.WEAPON, key="a", menu=targets.menu, like=ON_TURN)
def attack(step: Step, target: Fighter, weapon: str | None = None) -> None:
    """Attack or threaten, with the first listed weapon unless another is named. A Standard action."""
    attacker = budget.actor(step)
    chosen = weapon_named(attacker, weapon)
    start(step, attacker, target, chosen, budget.standard(step, attacker, chosen))


@RULES.command(
    "attack-with",
    Pick("weapon", offers=lambda context: targets.weapons_of(context.state.acting)),
    Who("target", among=targets.foes_of),
    key="w",
    like=ON_TURN,
)
def attack_with(step: Step, weapon: str, target: Fighter) -> None:
    """Attack or threaten, choosing the weapon first."""
    attack(step, target, weapon)


@RULES.command("threaten", Who("target", among=targets.foes_of), targets.WEAPON, like=ON_TURN)
def threaten(step: Step, target: Fighter, weapon: str | None = None) -> None:
    """Attack the mind, with the first listed threat or else a glare. A Standard action."""
    threat = targets.usual_of(each for each in budget.actor(step).attacks if each.kind == "threaten")
    attack(step, target, weapon or (threat.name if threat else None))


def _throwable(context: Context) -> list[tuple[str, str]]:
    who = context.state.acting
    held = who.in_hand if isinstance(who, Person) else []
    return [(weapon.name, weapon.describe()) for weapon in held if weapon.kind == "melee" and weapon.listed]


@RULES.command(
    "throw", Pick("weapon", offers=_throwable), Who("target", after="at", among=targets.foes_of), like=ON_TURN
)
def throw(step: Step, weapon: str, target: Fighter) -> None:
    """Throw a melee weapon: best at Close, and +2 difficulty unless it is Thrown. It is then dropped."""
    attacker = budget.actor(step)
    chosen = weapon_named(attacker, weapon)
    start(step, attacker, target, chosen, budget.standard(step, attacker, chosen), thrown=True)


def _other_weapons(context: Context) -> list[tuple[str, str]]:
    frame = context.state.frame
    return targets.weapons_of(context.state.combatants[frame.efforts[0].who]) if isinstance(frame, Attack) else []


@RULES.command("with", Pick("weapon", offers=_other_weapons), label="Weapon", answers=True, players=True)
def with_weapon(step: Step, weapon: str) -> None:
    """Change the weapon of the attack just declared. What was bought for it is refunded."""
    frame = open_attack(step, "A change of weapon")
    attacker = step.state.get(frame.efforts[0].who, Person)
    step.on_behalf(attacker)
    if frame.begun or len(frame.efforts) > 1 or not (frame.action or frame.granted):
        raise Refusal("too-late", "It is too late to change weapons. `cancel` the attack, and declare it again.")
    if weapon == frame.weapon.name:
        raise Refusal("no-change", f"The attack is with {weapon} already.")
    step.say(f"{attacker} changes weapon.", "cancelled")
    step.cancel()
    attacker = step.fresh(attacker)
    target, chosen = step.state.get(frame.target, Fighter), weapon_named(attacker, weapon)
    reasons = budget.standard(step, attacker, chosen) if frame.action else ()
    again = start(step, attacker, target, chosen, reasons, action=frame.action)
    step.revise(again.but(granted=frame.granted))


@RULES.command("volley", answers=True, players=True)
def volley(step: Step) -> None:
    """Spend a Load on an attack with a Volley weapon, for +1d20 and +1 cd."""
    frame = open_attack(step, "A Volley")
    attacker, effort = step.state.get(frame.efforts[0].who, Person), frame.efforts[0]
    step.on_behalf(attacker)
    if not frame.weapon.has(VOLLEY):
        step.refuse("no-volley", f"{frame.weapon.name} does not have Volley.")
    if "Volley" in dict(frame.extra) or any(map(paying.is_volley, effort.taken)):
        step.refuse("no-volley", "One attack takes one Load for a Volley.")
    if attacker.loads == 0:
        step.refuse("no-loads", f"{attacker} has no Loads left.")
    room = terms_of(step.state, effort).room
    if room <= 0 or effort.leader.faces is not None:
        step.refuse("dice-cap", "This attack has its 3 bonus d20 already." if room <= 0 else "Its dice have fallen.")
    loose_a_volley(step, frame, attacker)


@RULES.command("charge", answers=True)
def charge(step: Step) -> None:
    """Declare the open attack a mounted charge, so that Cavalry counts."""
    frame = step.top(Attack, "A charge needs an open attack.")
    if frame.charge:
        raise Refusal("no-change", "This is a charge already.")
    step.say(f"{frame.actor(step.state)} charges.")
    step.revise(frame.but(charge=True, blow=frame.blow and frame.blow.but(charge=True)))
