"""Running a chase: one struggle a round, and shots on the run."""

from collections.abc import Iterable
from typing import Any, ClassVar

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.sums import Reasons
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Pick, Who, one_of
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import titled
from encounter_tui.engine.views.pieces import Cell, Lane, Pane, Row, row
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions import attacks, targets
from encounter_tui.systems.conan.checks import contest
from encounter_tui.systems.conan.checks.contest import Contest
from encounter_tui.systems.conan.dice import rolls
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.scenes import pursuit, tasks, working
from encounter_tui.systems.conan.scenes.pursuit import GAPS, Chase, Chases
from encounter_tui.systems.conan.sheet.skills import SKILLS

RULES = Chapter()


class Running(Contest, tag="conan.chase"):
    """The quarry is the first side, and the pursuers the second."""

    chase: str
    banks: ClassVar[bool] = False

    def absorbs(self, state: State) -> int:
        return self.momentum

    def offers(self, state: State) -> Iterable[Choice]:
        if not self.begun:
            yield Choice(label="Leader or skill", line="lead", key="l", asks=True)
        yield from tasks.timing(state, state.part(Chases).chases[self.chase])

    def check(self, step: Step) -> None:
        tasks.check_live(step, step.state.part(Chases).chases[self.chase])

    def _progress(self, chase: Chase) -> int:
        return tasks.within(chase, chase.progress + (self.momentum if self.won else -self.momentum))

    def outlook(self, state: State) -> Iterable[str]:
        chase = state.part(Chases).chases[self.chase]
        after = self._progress(chase)
        change = f"{chase.progress} → {after}" if after != chase.progress else f"stays {after}"
        yield f"{chase.name}: progress {change} of {chase.needed}, {GAPS[chase.gap(after)]}."

    def conclude(self, step: Step, absorbed: int) -> None:
        chase = step.state.part(Chases).chases[self.chase]
        step.say(" ".join(self.outlook(step.state)))
        if chase.live:
            tasks.advance(step, chase, self._progress(chase))
            tasks.pass_time(step, self.chase)


def _title(chase: Chase, quarry: Combatant, pursuer: Combatant) -> str:
    return f"{chase.name}: {quarry} flees from {pursuer}"


def _live(state: State) -> list[Chase]:
    return [each for each in state.part(Chases).chases.values() if each.live]


def leader_of(state: State, chase: Chase, named: Combatant | None, *, pursuing: bool) -> Person:
    """The one named for this round; else the chase's own leader; else the best of those left."""
    party = working.ablest(chase.party(state, pursuing=pursuing), chase.following if pursuing else chase.ways)
    if not party:
        nobody = "to give chase" if pursuing else "to flee"
        raise Refusal("unable", f"Nobody is left {nobody}. `progress` or `trial-fail` ends {chase.name}.")
    wanted = (named and named.id, chase.pursuer if pursuing else chase.quarry)
    return next((who for id in wanted for who in party if who.id == id), party[0])


def _pay(step: Step, chase: Chase, leaders: tuple[Person, Person]) -> list[Reasons]:
    """In a fight there is one struggle a round, and it takes the Standard action of whoever has the turn."""
    if not isinstance(acting := step.state.acting, Person):
        step.on_behalf(next((who for who in leaders if step.seat.speaks_for(step.state, who)), leaders[0]))
        return [(), ()]
    if chase.round == step.state.round:
        step.refuse("once-a-round", f"{chase.name} has had this round's struggle.")
    added = budget.standard(step, budget.actor(step))
    return [added if who.id == acting.id else () for who in leaders]


@RULES.command(
    "chase",
    tasks.Which("chase", part=Chases),
    Who("who", after="by", optional=True, among=budget.people),
    Pick("skill", after="with", optional=True, offers=one_of(*SKILLS)),
    Pick("pursuit_skill", after="against", optional=True, offers=one_of(*SKILLS)),
    key="h",
    when=lambda state: None if state.part(Chases).chases else "There is no chase. `chase-new` makes one.",
    settles=True,
    players=True,
)
def chase(
    step: Step, chase: str, who: Combatant | None = None, skill: str | None = None, pursuit_skill: str | None = None
) -> None:
    """Run one struggle of a chase. `by` puts another at the head of their side, `with` is the quarry's skill, and
    `against` the pursuers'."""
    state, found = step.state, step.state.part(Chases).chases[chase]
    tasks.check_live(step, found)
    quarry, pursuer = leaders = (
        leader_of(state, found, who, pursuing=False),
        leader_of(state, found, who, pursuing=True),
    )
    if who and who.id not in (quarry.id, pursuer.id):
        raise Refusal("not-testing", f"{who} is neither fleeing nor pursuing in {chase}.")
    skill = working.chosen_skill(step, quarry, skill, found.ways, f"Fleeing in {chase}")
    pursuit_skill = working.chosen_skill(step, pursuer, pursuit_skill, found.following, f"Pursuing in {chase}")
    ahead, behind = _pay(step, found, leaders)
    found.but(hidden=False, begun=True, status="live", round=state.round if state.turn else found.round).keep(step)
    efforts = (
        rolls.effort_of(quarry, skill, found.difficulty, *ahead),
        rolls.effort_of(pursuer, pursuit_skill, found.pursuit, *behind),
    )
    contest.declare(
        step, Running(title=_title(found, quarry, pursuer), efforts=efforts, chase=chase, action=bool(state.turn))
    )


def _open(state: State) -> tuple[Running, Chase]:
    if not isinstance(state.frame, Running):
        raise Refusal("not-now", "No struggle of a chase is open.")
    return state.frame, state.part(Chases).chases[state.frame.chase]


def _pursuing(state: State, who: Combatant) -> bool:
    return any(each.id == who.id for each in _open(state)[1].party(state, pursuing=True))


def _runners(context: Context) -> Iterable[Combatant]:
    chase = _open(context.state)[1]
    return (who for end in (False, True) for who in chase.party(context.state, pursuing=end) if isinstance(who, Person))


def _lead_ways(context: Context) -> dict[str, int]:
    chase = _open(context.state)[1]
    return chase.following if _pursuing(context.state, context.args["who"]) else chase.ways


@RULES.command(
    "lead",
    Who("who", among=_runners),
    working.With(after="with", optional=True, ask=True, unsaid="The best skill", ways=_lead_ways),
    group="Dice",
    answers=True,
    players=True,
)
def lead(step: Step, who: Combatant, skill: str | None = None) -> None:
    """Before a chase's dice fall, change who leads their side, or with which skill."""
    (frame, chase), person = _open(step.state), as_kind(who, Person)
    step.on_behalf(person)
    at = int(_pursuing(step.state, who))
    if all(each.id != who.id for each in chase.party(step.state, pursuing=bool(at))):
        raise Refusal("not-testing", f"{who} is neither fleeing nor pursuing in {chase.name}.")
    old = frame.efforts[at]
    helping = any(hand.who != old.who for hand in old.helpers)
    if frame.begun or (who.id != old.who and (old.bonus or old.fortune or helping)):
        raise Refusal(
            "too-late", "That side has its dice or its helpers already. `cancel`, and run the struggle again."
        )
    skill = working.chosen_skill(step, person, skill, chase.following if at else chase.ways, chase.name)
    effort = rolls.effort_of(person, skill).but(reasons=old.reasons)
    if who.id == old.who:
        effort = old.but(
            leader=effort.leader, helpers=(*effort.helpers, *(each for each in old.helpers if not each.part))
        )
    frame = frame.with_effort(at, effort)
    step.say(f"{who} takes the lead, with {titled(skill)}.", "action")
    step.revise(frame.but(title=_title(chase, *(step.state.combatants[each.who] for each in frame.efforts))))


def _shooters(context: Context) -> Iterable[Combatant]:
    state = context.state
    running = (who for each in _live(state) for end in (True, False) for who in each.party(state, pursuing=end))
    people = {who.id: who for who in running if isinstance(who, Person)}.values()
    return sorted(people, key=lambda who: not any(weapon.kind == "ranged" for weapon in who.in_hand))


def _marks(context: Context) -> Iterable[Combatant]:
    state, who = context.state, context.args["who"]
    return (other for other in state.able() if any(each.parts(state, who, other) for each in _live(state)))


def _no_shot(state: State) -> str | None:
    if state.turn:
        return "On someone's turn, `attack` uses the chase's range."
    return None if _live(state) else "No chase is on."


@RULES.command(
    "chase-shot",
    Who("who", among=_shooters),
    Who("target", after="at", among=_marks),
    Pick("weapon", after="with", optional=True, offers=lambda context: targets.weapons_of(context.args.get("who"))),
    label="Shoot on the run",
    when=_no_shot,
    settles=True,
    players=True,
)
def shot(step: Step, who: Combatant, target: Fighter, weapon: str | None = None) -> None:
    """Between a chase's struggles, attack at its range with the first missile weapon. It uses no action."""
    attacker = working.worker(step, who, {})
    chase = next((each for each in _live(step.state) if each.parts(step.state, attacker, target)), None)
    if chase is None:
        raise Refusal("bad-target", f"{attacker} and {target} are not at the two ends of a chase.")
    chase.but(hidden=False, begun=True).keep(step)
    missile = next((each.name for each in attacker.in_hand if each.kind == "ranged"), None)
    attacks.start(step, attacker, target, attacks.weapon_named(attacker, weapon or missile), action=False)


@RULES.offer
def _offer(state: State) -> Iterable[Choice]:
    for each in _live(state) if state.turn is None and not state.acted else ():
        if each.begun:
            yield Choice(label=f"Run {each.name}", line=f"chase {quoted(each.name)}")
            if each.gap() < pursuit.OUT_OF_SIGHT:
                yield Choice(label="Shoot on the run", line="chase-shot", key="a", asks=True, detail=GAPS[each.gap()])


@RULES.pane
def _pane(state: State) -> Pane | None:
    rows: list[Row] = []
    for each in _live(state):
        posts = tuple(most + 1 for most in (each.bands.close, each.bands.medium, each.bands.long))
        terms = f"D{each.difficulty} {'/'.join(map(titled, each.skills))} against D{each.pursuit}"
        rows += [
            row(f"{each.name}: {each.progress} of {each.needed}, {GAPS[each.gap()]}", tone="strong"),
            row(Cell(lane=Lane(at=each.progress, length=each.needed, start="Caught", end="Away", posts=posts))),
            row(terms + (", hidden" if each.hidden else ""), tone="dim"),
        ]
    return Pane(title="Chase", rows=tuple(rows), turnless=True) if rows else None


@RULES.projection
def _project(state: State) -> dict[str, Any]:
    ranges = ("close", "medium", "long", "out-of-sight")
    return {"chases": {name: {"range": ranges[each.gap()]} for name, each in state.part(Chases).chases.items()}}
