"""Spells and the mesmerizing gaze."""

from collections.abc import Iterable

from encounter_tui.engine import conditions
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.params import Context, Pick
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.systems.crom import house
from encounter_tui.systems.crom.actions import contests
from encounter_tui.systems.crom.actions.contests import Contest, Target
from encounter_tui.systems.crom.dice import stakes
from encounter_tui.systems.crom.dice.stakes import Stake
from encounter_tui.systems.crom.dice.tasks import Task, check_beside, goal_odds, only_if
from encounter_tui.systems.crom.dice.throws import ACTION, BURN, DICE, Dice, Throw, actor, begin
from encounter_tui.systems.crom.figures import hits
from encounter_tui.systems.crom.figures.fighters import POISONED, Fighter, Source, acting, standing
from encounter_tui.systems.crom.figures.gear import Power, dice
from encounter_tui.systems.crom.figures.splits import MOST_DICE, Use
from encounter_tui.systems.crom.terrain import ground

RULES = Chapter()
_RESISTED_WITH: dict[str, Use] = {"combat": "defence", "special": "special", "any": "any"}
_MARKED_FIRST = ("combat", "loose", "special", "movement")


class Bolt(Contest, tag="crom.bolt"):
    power: Power

    def title(self, state: State) -> str:
        caster, target = self.sides(state)
        return f"{caster} casts {self.power.name} at {target}"

    def base_hits(self, state: State, side: int) -> int | None:
        return super().base_hits(state, side) if side else self.power.hits

    def won(self, step: Step, side: int) -> bool:
        harmed = super().won(step, side)
        if harmed and not side and self.stakes[0].sixes and self.power.condition:
            hits.afflict(step, self.sides(step.state)[1], self.power.condition)
        return harmed


class Gaze(Contest, tag="crom.gaze"):
    power: Power

    def title(self, state: State) -> str:
        gazer, target = self.sides(state)
        return f"{gazer} turns {self.power.name} on {target}"

    def base_hits(self, state: State, side: int) -> None:
        return None

    def won(self, step: Step, side: int) -> bool:
        target = self.sides(step.state)[1]
        if side:
            return False
        if reason := hits.proof_against(target, "gaze"):
            step.say(reason)
            return False
        free = target.free.less((self.stakes[0].total or 0) // self.power.per, _MARKED_FIRST)
        step.update(target, free=free)
        step.say(f"{target} is mesmerized: {target.private(dice(target.free.total - free.total), 'dice')} marked used.")
        return True


class Boon(Throw):
    """A power used on a friend."""

    power: Power
    target: str

    def title(self, state: State) -> str:
        return f"{self.stakes[0].fighter(state)} casts {self.power.name} on {state.combatants[self.target]}"

    def concerns(self, id: str) -> bool:
        return id == self.target or super().concerns(id)

    def terms(self, state: State) -> tuple[str, ...]:
        return (f"{self.power.name}: {self.power.describe()}",)


class Shielding(Boon, tag="crom.shielding"):
    def resolve(self, step: Step) -> None:
        target, gained = step.state.get(self.target, Fighter), (self.stakes[0].total or 0) // self.power.per
        step.update(target, shield=target.shield + gained)
        step.say(f"{target} gains {dice(gained, 'defence')}, to be lost first." if gained else "The shield fails.")

    def odds(self, state: State) -> tuple[str, ...]:
        return (goal_odds(state, self.stakes[0], self.power.per, "At least one die"),)


class Healing(Boon, tag="crom.healing"):
    verb = "spend"

    def suggested(self, state: State, stake: Stake) -> int:
        most, per = stakes.most(state, stake), self.power.per
        return min(most // per, state.get(self.target, Fighter).missing) * per

    def committed(self, step: Step) -> None:
        # The dice are spent, not rolled.
        self.end_unasked(step)

    def resolve(self, step: Step) -> None:
        spent = self.stakes[0].dice + self.stakes[0].burnt
        if spent < self.power.per:
            raise Refusal("dice-short", f"{self.power.name} takes {dice(self.power.per)} for each one given back.")
        hits.restore(step, step.state.get(self.target, Fighter), spent // self.power.per, self.power.name)


class Curing(Task, tag="crom.curing"):
    condition: str = POISONED

    def succeed(self, step: Step, who: Fighter) -> None:
        conditions.lift(step, step.state.combatants[self.subject], self.condition)


def spell_stake(state: State, who: Fighter, *, magic: bool = True) -> Stake:
    use: Use = "special"
    if magic and (setting := house.SPELL_DICE.of(state)) != use:
        use = "combat" if setting == "combat" else "any"
    return Stake(who=who.id, use=use, magic=magic)


def _known(state: State) -> dict[str, Power]:
    who = acting(state)
    return {power.name: power for power in who.powers} if who else {}


def _targets(context: Context) -> Iterable[Fighter]:
    power, who = _known(context.state)[context.args["power"]], acting(context.state)
    if power.effect in ("bolt", "gaze"):
        return contests.enemies(ground.in_sight)(context)
    return [each for each in standing(context.state) if who and each.side == who.side]


def _frame(step: Step, who: Fighter, power: Power, target: Fighter) -> Throw:
    stake = spell_stake(step.state, who, magic=power.magic)
    if power.effect == "cure":
        condition = (power.condition or POISONED).casefold()
        if not target.condition(condition):
            raise Refusal("bad-target", f"{target} is not {condition}.")
        check_beside(step, who, target, target.zone)
        goal, deed = house.DIFFICULT.number(step.state), f"cast {power.name} on {target}"
        return Curing(stakes=(stake,), goal=goal, deed=deed, subject=target.id, condition=condition)
    contests.check_sight(step, who, target)
    if power.effect in ("bolt", "gaze"):
        contests.check_target(step, who, target)
        source: Source = "gaze" if power.effect == "gaze" else "magic" if power.magic else "shots"
        both = contests.facing(step.state, stake, Stake(who=target.id, use=_RESISTED_WITH[power.resist]), source)
        return (Gaze if power.effect == "gaze" else Bolt)(stakes=both, source=source, power=power)
    if target.away or target.dead:
        raise Refusal("bad-target", f"{target} is {'away' if target.away else 'dead'}.")
    if power.effect == "shield":
        if target.id == who.id:
            step.refuse("bad-target", f"{power.name} is for someone other than its caster.")
        return Shielding(stakes=(stake,), power=power, target=target.id)
    if not target.missing:
        raise Refusal("bad-target", f"{target} has no dice to get back.")
    return Healing(stakes=(stake,), power=power, target=target.id)


@RULES.command(
    "cast",
    Pick("power", offers=lambda c: [(name, power.describe()) for name, power in _known(c.state).items()]),
    DICE,
    Target("target", after="on", among=_targets),
    Dice("spent", after="for", optional=True, high=MOST_DICE),
    BURN,
    key="c",
    when=only_if(_known, "The one acting has no powers."),
    like=ACTION,
)
def cast(
    step: Step, power: str, target: Fighter, dice: int | None = None, spent: int | None = None, burn: int = 0
) -> None:
    """Use a power. Its dice may follow `for`. Those spent on magic stay out of the pool, and return one a round."""
    who = actor(step)
    if power not in _known(step.state):
        raise Refusal("unknown-name", f"{who} has no power {power}.")
    begin(step, _frame(step, who, _known(step.state)[power], target), spent if dice is None else dice, burn)
