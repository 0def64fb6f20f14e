"""Defend, Protect and Retaliate, and the pane that shows their price."""

from collections.abc import Iterable

from encounter_tui.engine import zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.params import Context, Pick, Who
from encounter_tui.engine.showing.board import remembered, tone_of
from encounter_tui.engine.showing.folding import reactions
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed, titled
from encounter_tui.engine.views.pieces import Cell, Pane, Row, row
from encounter_tui.systems.conan.actions import attacks, targets
from encounter_tui.systems.conan.actions.attacks import Attack
from encounter_tui.systems.conan.checks import contest, offering, reacting
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.checks.standing import Provoking
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.dice.rolls import Effort
from encounter_tui.systems.conan.figures import decks
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.figures.things import Ship
from encounter_tui.systems.conan.sheet.weapons import DEFENCE_AGAINST

RULES = Chapter()
REACTION: Traits = {"group": "Reactions", "answers": True, "players": True}


def _defences(context: Context) -> list[str]:
    people = (who for who in context.state.able() if isinstance(who, Person))
    others = (row.instead for who in people for each in who.every_ability for row in each.rows if "defend" in row.on)
    return [*dict.fromkeys([*DEFENCE_AGAINST.values(), *filter(None, others)])]


_SKILL = Pick("skill", after="with", optional=True, offers=_defences)


def oppose(step: Step, frame: Attack, effort: Effort, deed: str, less: Reasons) -> Attack:
    """Pays for a Defend or a Protect, with its discounts, and makes the attack a struggle."""
    if len(frame.efforts) > 1:
        raise Refusal("already-opposed", f"{step.state.combatants[frame.efforts[1].who]} opposes this attack already.")
    who, deed = step.state.combatants[effort.who], f"{deed} with {titled(effort.leader.skill)}"
    paid = reacting.react(step, who, deed, less)
    return step.revise(frame.but(efforts=(frame.efforts[0], effort.but(paid=paid))))


def _meet(step: Step, frame: Attack, who: Person, skill: str | None, deed: str, *, protecting: bool) -> Attack:
    """A skill that the attack is not met with needs an ability, which is taken unasked if it is free."""
    usual = DEFENCE_AGAINST[frame.kind]
    effort = frame.met_by(step.state, who, skill, protecting=protecting)
    shielded = frame.kind == "ranged" and skill == "parry" and who.shield
    if skill not in (None, usual) and not shielded and len(frame.efforts) == 1:
        plain = frame.met_by(step.state, who, usual, protecting=protecting)
        uses = offering.of_effort(step.state, plain, 1)
        if use := next((use for use in uses if use.row.instead == skill and use.free), None):
            step.say(f"{who} uses {use.name}.", "action")
            frame, effort = frame.but(used=(*frame.used, use.key)), plain.with_row(use.row)
        else:
            step.refuse("wrong-skill", f"This attack is met with {titled(usual)}, not {titled(effort.leader.skill)}.")
    return oppose(step, frame, effort, deed, reacting.discounts(step.state, effort))


@RULES.command("defend", _SKILL, like=REACTION)
def defend(step: Step, skill: str | None = None) -> None:
    """Make the open attack a struggle, with its target testing at D1. A reaction."""
    frame = attacks.open_attack(step, "Defend")
    _meet(step, frame, step.state.get(frame.target, Person), skill, "Defends", protecting=False)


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
    frame = _meet(step, frame, protector, skill, f"Protects {ally}", protecting=True)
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
    paid = reacting.react(step, avenger, "Retaliates", reacting.to_retaliate(step.state, avenger))
    zones.engage(step, avenger, target)
    attacks.start(step, step.fresh(avenger), step.fresh(target), chosen, action=False, retaliating=paid)


@RULES.pane
def _pane(state: State) -> Pane:
    target = state.frame.target if isinstance(state.frame, Attack) else None
    rows = tuple(
        made.but(current=True) if who.id == target else made
        for who in state.able()
        if (made := _row(who, reacting.affords(state, who), _to_parry(state, who)))
        if who.id == target or not (isinstance(who, Person) and decks.at_their_post(state, who))
    )
    return reactions(state, ("", "made", "next"), rows, f"the first is {reacting.reaction_cost(0)} Doom")


def _to_parry(state: State, who: Combatant) -> Reasons:
    if not (isinstance(who, Person) and (who.abilities or who.parries)):
        return ()
    return reacting.discounts(state, rolls.effort_of(who, "parry", defending=True, doing=("defend",)))


@remembered
def _row(who: Combatant, affords: bool, parrying: Reasons) -> Row | None:
    if not isinstance(who, Ship | Person) or reacting.cannot_react(who):
        return None
    cost = reacting.reaction_cost(who.reactions)
    parry = who.private(f" (Parry {reacting.reaction_cost(who.reactions, parrying)})") if parrying else ""
    price = Cell(text=f"{'adds' if who.hero else 'costs'} {cost} Doom{parry}", tone="plain" if affords else "bad")
    return row(Cell(text=who.name, tone=tone_of(who)), str(who.reactions), price, who=who.id)
