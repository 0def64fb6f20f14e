"""Defend, Protect and Retaliate, and the pane that shows their price."""

from collections.abc import Iterable

from encounter_tui.engine import zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.params import Context, Pick, Who, one_of
from encounter_tui.engine.showing.board import remembered, tone_of
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed, titled
from encounter_tui.engine.views.pieces import Cell, Pane, Row, row
from encounter_tui.systems.conan.actions import attacks, targets
from encounter_tui.systems.conan.actions.attacks import Attack
from encounter_tui.systems.conan.checks import contest, reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import Provoking
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.figures.weapons import DEFENCE_AGAINST

RULES = Chapter()
PROTECT_DIFFICULTY = 2
REACTION: Traits = {"group": "Reactions", "answers": True, "players": True}
_SKILL = Pick("skill", after="with", optional=True, offers=one_of(*DEFENCE_AGAINST.values()))


def _oppose(step: Step, frame: Attack, who: Person, skill: str | None, deed: str, difficulty: int) -> Attack:
    if len(frame.efforts) > 1:
        raise Refusal("already-opposed", f"{step.state.combatants[frame.efforts[1].who]} opposes this attack already.")
    usual = frame.defence(step.state, who)
    skill = skill or usual
    if skill not in (usual, DEFENCE_AGAINST[frame.kind]) and not (
        frame.kind == "ranged" and skill == "parry" and who.shield
    ):
        step.refuse(
            "wrong-skill", f"This attack is met with {titled(DEFENCE_AGAINST[frame.kind])}, not {titled(skill)}."
        )
    reacting.react(step, who, f"{deed} with {titled(skill)}", parrying=skill == "parry" and reacting.parries(who))
    effort = rolls.effort_of(who, skill, difficulty, defending=difficulty == 1)
    return step.revise(frame.but(efforts=(frame.efforts[0], effort)))


@RULES.command("defend", _SKILL, like=REACTION)
def defend(step: Step, skill: str | None = None) -> None:
    """Make the open attack a struggle, with its target testing at D1. A reaction."""
    frame = attacks.open_attack(step, "Defend")
    _oppose(step, frame, step.state.get(frame.target, Person), skill, "Defends", 1)


def _protectors(context: Context) -> Iterable[Combatant]:
    frame = context.state.frame
    return frame.protectors(context.state) if isinstance(frame, Attack) else ()


@RULES.command("protect", Who("who", among=_protectors), _SKILL, like=REACTION)
def protect(step: Step, who: Combatant, skill: str | None = None) -> None:
    """Test at D2 to take an attack in place of an ally in Reach. A reaction."""
    frame = attacks.open_attack(step, "Protect")
    protector, ally = as_kind(who, Person), step.state.combatants[frame.target]
    if who.id in (ally.id, frame.efforts[0].who):
        raise Refusal("bad-target", f"{who} is part of this attack already. Name the ally who steps in.")
    if ally.id not in who.reach:
        step.refuse("out-of-reach", f"{who} is not in Reach of {ally}, and cannot Protect.")
    if who.side != ally.side:
        step.refuse("not-an-ally", f"{who} is no ally of {ally}.")
    if frame.shielded:
        step.refuse("already-opposed", f"Someone has tried to Protect {ally} already.")
    frame = _oppose(step, frame, protector, skill, f"Protects {ally}", PROTECT_DIFFICULTY)
    step.revise(frame.but(protecting=True, shielded=True))


def _retaliators(context: Context) -> Iterable[Combatant]:
    frame = context.state.frame
    return reacting.retaliators(context.state, frame.provoker, frame.retaliated) if isinstance(frame, Provoking) else ()


@RULES.command(
    "retaliate",
    Who("who", optional=True, among=_retaliators),
    Pick(
        "weapon",
        after="with",
        optional=True,
        offers=lambda c: targets.weapons_of(c.args.get("who") or next(iter(_retaliators(c)), None)),
    ),
    like=REACTION,
)
def retaliate(step: Step, who: Combatant | None = None, weapon: str | None = None) -> None:
    """A melee attack on an enemy who leaves Reach, or who tests at something else there. It resolves first."""
    frame = step.top(Provoking, "Nobody is giving an opening to Retaliate against.")
    if frame.provoker is None:
        raise Refusal("no-opening", "This action gives no opening to Retaliate.")
    if isinstance(frame, Contest):
        frame = contest.before_the_roll(step, frame, "Retaliate")
    target = step.state.get(frame.provoker or "", Person)
    if who is None:
        able = reacting.retaliators(step.state, target.id, frame.retaliated) or reacting.enemies_in_reach(
            step.state, target
        )
        if len(able) != 1:
            raise Refusal(
                "ambiguous" if able else "no-opening",
                f"Say who Retaliates: {listed(able, 'or') or 'nobody is in Reach'}.",
            )
        who = able[0]
    avenger = as_kind(who, Person)
    if target.id not in avenger.reach or not reacting.enemies(avenger, target):
        step.refuse("out-of-reach", f"{who} is no enemy in Reach of {target}.")
    if who.id in frame.retaliated:
        step.refuse("no-opening", f"{who} has Retaliated against this already.")
    melee = next((each for each in avenger.in_hand if each.kind == "melee"), None)
    chosen = attacks.weapon_named(avenger, weapon) if weapon or not melee else melee
    if chosen.kind != "melee":
        step.refuse("wrong-weapon", f"Retaliate is a melee attack, and {chosen.name} is not one.")
    step.revise(frame.but(retaliated=(*frame.retaliated, who.id)))
    reacting.react(step, avenger, "Retaliates")
    zones.engage(step, avenger, target)
    attacks.start(step, step.fresh(avenger), step.fresh(target), chosen, action=False)


@RULES.pane
def _pane(state: State) -> Pane | None:
    if state.turn is None and not any(who.reactions or (who.side == "foes" and not who.hidden) for who in state.able()):
        return None
    target = state.frame.target if isinstance(state.frame, Attack) else None
    rows = tuple(
        made.but(current=True) if who.id == target else made
        for who in state.able()
        if (made := _row(who, reacting.affords(state, who)))
    )
    return Pane(title="Reactions", header=("", "made", "next Doom"), rows=rows) if rows else None


@remembered
def _row(who: Combatant, affords: bool) -> Row | None:
    if not (isinstance(who, Ship) or (isinstance(who, Person) and not who.aboard)) or reacting.cannot_react(who):
        return None
    cost = reacting.reaction_cost(who.reactions)
    parry = who.private(f" (Parry {cost - 1})") if reacting.parries(who) else ""
    price = Cell(text=f"{'+' if who.hero else '-'}{cost}{parry}", tone="plain" if affords else "bad")
    return row(Cell(text=who.name, tone=tone_of(who)), str(who.reactions), price, who=who.id)
