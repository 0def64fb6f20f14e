"""Parries and dodges, each 30 points harder than the last in a round."""

from collections.abc import Iterable

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.dialogue import vouch
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Pick
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.procedures import orders
from encounter_tui.systems.basic.dice import percentile
from encounter_tui.systems.basic.dice.percentile import Chance, Outcome
from encounter_tui.systems.basic.dice.rolling import CANCEL, Action
from encounter_tui.systems.basic.figures.characters import Character, percent
from encounter_tui.systems.basic.figures.skills import DODGE, SHIELD

RULES = orders.chapter(orders.Limit("while the chance is at least {}%", (20, 40)))
SHIELD_RIPOSTE = RULES.option(
    "shield_riposte", "small", "The shields with which any successful parry earns a riposte.", values=("small", "any")
)
FALL = 30


class Defence(Record):
    item: str = ""
    """What parries; nothing, for a dodge."""
    skill: str = DODGE
    bonus: int = 0
    shield: bool = False
    earlier: int = 0
    """How many defences came before it this round."""

    def chance(self, who: Character) -> Chance:
        chance = percentile.of_skill(who, self.skill, weapon=True).plus(self.item, self.bonus)
        return chance.plus(f"defence {self.earlier + 1}", -FALL * self.earlier)

    def earns_riposte(self, state: State, who: Character, outcome: Outcome) -> bool:
        small = who.shield is not None and (who.shield.ripostes or SHIELD_RIPOSTE.of(state) == "any")
        return outcome == "critical" or (outcome == "success" and self.shield and small)

    @property
    def line(self) -> str:
        return f"parry with {quoted(self.item)}" if self.item else "dodge"

    @property
    def label(self) -> str:
        return "Shield" if self.shield else f"Parry with {self.item}" if self.item else "Dodge"


def dodge_of(who: Character) -> Defence:
    return Defence(earlier=who.reactions)


def parries_of(who: Character, *, broken: bool = False) -> list[Defence]:
    """Weapons in their order, then the shield."""
    dodge, shield = dodge_of(who), None if who.form else who.shield
    weapons = (weapon for weapon in who.arms() if weapon.parries and (broken or weapon.structure != 0))
    found = [dodge.but(item=weapon.name, skill=weapon.skill_name) for weapon in weapons]
    if shield and (broken or shield.structure != 0):
        found.append(dodge.but(item=shield.name, skill=SHIELD, bonus=shield.bonus, shield=True))
    return found


def best_of(state: State, who: Character, defences: Iterable[Defence]) -> Defence | None:
    """The likeliest to work, if any can; of equals, one that earns a riposte. An unknown chance is passed over."""
    rated = [(each.chance(who).total or 0, each.earns_riposte(state, who, "success"), each) for each in defences]
    best = max(rated, key=lambda each: each[:2], default=None)
    return best[2] if best and best[0] > 0 and not who.bonds else None


def wear(step: Step, who: Character, item: str) -> None:
    """What a critical does to the weapon or shield that stops it."""
    who = step.fresh(who)
    for thing in who.breakables:
        if thing.name == item and thing.structure:
            worn = thing.but(structure=thing.structure - 1)
            step.update(who, **who.swapped(thing, worn))
            figures = who.private(f": structure {thing.structure} → {worn.structure}")
            step.say(f"{who}'s {item} {'is notched' if worn.structure else 'breaks'}{figures}.")
            return


class Threat(Action):
    """An action whose target may defend, once."""

    defence: Defence | None = None

    def defender(self, state: State) -> Character | None:
        """Whoever must now choose a defence."""
        raise NotImplementedError

    @property
    def unparriable(self) -> str:
        """What this is, if it can only be dodged."""
        raise NotImplementedError

    def met(self, step: Step, defence: Defence | None) -> None:
        """Goes on from the defender's choice."""
        raise NotImplementedError

    def defences(self, who: Character) -> list[Defence]:
        return [*(() if self.unparriable else parries_of(who)), dodge_of(who)]

    def best_defence(self, state: State, who: Character) -> Defence | None:
        return best_of(state, who, self.defences(who))

    def ask_defence(self, state: State, title: str, who: Character, told: str) -> Question:
        defences, best = self.defences(who), self.best_defence(state, who)
        choices = [
            Choice(
                label=each.label,
                line=each.line,
                key="s" if each.shield else "p" if each.item else "d",
                id="parry-shield" if each.shield else "",
                detail="" if (total := each.chance(who).total) is None else percent(total),
            )
            for each in defences
        ]
        default: Choice | None = Choice(label="No defence", line="no-defence")
        if best:
            rolls = who.rolls == "app"
            chosen = choices[defences.index(best)]
            default = chosen.but(
                label=chosen.label + " and roll" * rolls, line="continue" if rolls else best.line, key=""
            )
        elif not who.bonds and any(each.chance(who).total is None for each in defences):
            default = None
        if default and (order := orders.of(state, who)):
            worth_it = best and order.defends and (best.chance(who).total or 0) >= (order.limit or 0)
            default = orders.obeyed(default if worth_it else Choice(label="No defence", line="no-defence"))
        later = f" at -{FALL * who.reactions}" if who.reactions else ""
        only = f" {self.unparriable} can be dodged, not parried." if self.unparriable else ""
        return Question(
            title=title,
            lines=(f"{told} {who} is held fast." if who.bonds else f"{told} {who} may defend{later}.{only}",),
            owner=who.id,
            default=default,
            choices=(*choices, Choice(label="No defence", line="no-defence", key="t"), CANCEL),
            typed="roll" if best else "",
            hint="its d100" if best else "",
        )

    def defend(self, step: Step, who: Character, defence: Defence | None) -> None:
        if defence:
            if who.bonds:
                step.refuse("held", f"{who} is {who.bonds.effect.name}, and cannot parry or dodge.")
            step.update(who, reactions=who.reactions + 1)
        else:
            step.say(f"{who} makes no defence.", "dice")
        self.but(defence=defence, modifier=0).met(step, defence)

    def defend_and_roll(self, step: Step, who: Character, typed: str) -> None:
        """A roll with no defence named is for the best one."""
        if (best := self.best_defence(step.state, who)) is None:
            raise Refusal("no-dice-owed", f"Say first how {who} defends: `parry`, `dodge` or `no-defence`.")
        self.defend(step, who, best)
        step.top(Threat, "").roll(step, typed, None)

    def defend_by_default(self, step: Step, who: Character) -> None:
        if self.best_defence(step.state, who):
            step.may_roll_for(who)
            self.defend_and_roll(step, who, "")
        else:
            self.defend(step, who, None)


def _threatened(step: Step) -> tuple[Threat, Character]:
    threat = step.top(Threat, "Nothing is there to defend against: a defence follows a hit.")
    if (who := threat.defender(step.state)) is None:
        reason = "One defence is all that an attack allows." if threat.defence else "A defence follows a hit."
        raise Refusal("not-now", f"No defence is due now. {reason}")
    vouch(step)
    return threat, who


def _items(context: Context) -> Iterable[str]:
    frame = context.state.frame
    who = frame.defender(context.state) if isinstance(frame, Threat) else None
    if who is None:
        raise Refusal("not-now", "No defence is due now. One follows each hit.")
    return [each.item for each in parries_of(who, broken=True)]


@RULES.command("parry", Pick("item", after="with", optional=True, offers=_items), answers=True, players=True)
def parry(step: Step, item: str | None = None) -> None:
    """Parry a hit with a weapon or the shield: the first weapon, unless another is named."""
    threat, who = _threatened(step)
    if threat.unparriable:
        step.refuse("no-parry", f"{threat.unparriable} can be dodged, but not parried.")
    whole = parries_of(who)
    chosen = next((each for each in (*whole, *parries_of(who, broken=True)) if item in (None, each.item)), None)
    if chosen is None:
        raise Refusal(
            "no-parry", f"{who} has nothing to parry with. `dodge` needs nothing, and `equip` gives a weapon."
        )
    if chosen not in whole:
        step.refuse("broken", f"{who}'s {chosen.item} is broken.")
    threat.defend(step, who, chosen)


@RULES.command("dodge", answers=True, players=True)
def dodge(step: Step) -> None:
    """Dodge a hit, or a spell that can be dodged."""
    threat, who = _threatened(step)
    threat.defend(step, who, dodge_of(who))


@RULES.command("no-defence", answers=True, players=True)
def no_defence(step: Step) -> None:
    """Take the hit, and keep the next defence at its present chance."""
    threat, who = _threatened(step)
    threat.defend(step, who, None)
