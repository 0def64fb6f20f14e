"""Tests outside a blow: skills, characteristics, Luck, Idea and resistance."""

import re
from collections.abc import Iterable, Iterator

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.core.dialogue import vouch
from encounter_tui.engine.names import fold_key, match
from encounter_tui.engine.params import Context, Pick, Text, Who, one_of, split
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.views.questions import Choice, Question
from encounter_tui.systems.basic.dice import percentile
from encounter_tui.systems.basic.dice.percentile import AVERAGE, Chance
from encounter_tui.systems.basic.dice.rolling import GM_TELLS, Action, ask_d100, ask_done, check_roller, make_way, throw
from encounter_tui.systems.basic.figures.characters import Character, character, everyone, percent
from encounter_tui.systems.basic.figures.skills import (
    CHARACTERISTICS,
    DODGE,
    SCORES,
    SKILLS,
    Characteristic,
    shown,
    skill_name,
)
from encounter_tui.systems.basic.figures.wounds import tell
from encounter_tui.systems.basic.files import library

RULES = Chapter()
_ROLLS: dict[str, Characteristic] = {"luck": "pow", "idea": "int"}
_TOLD = {
    "critical": "succeeds with a critical",
    "success": "succeeds",
    "failure": "fails",
    "fumble": f"fumbles{GM_TELLS}",
}


class Check(Action, tag="basic-test"):
    who: str
    what: str
    """A skill, a characteristic, `luck` or `idea`."""
    weapon: bool = False
    times: int = AVERAGE
    passive: tuple[str, Characteristic] | int | None = None

    @property
    def over(self) -> bool:
        return bool(self.summary)

    @property
    def rolled(self) -> bool:
        return self.over

    @property
    def multiplied(self) -> bool:
        return self.what in SCORES and self.passive is None

    def concerns(self, id: str) -> bool:
        return not self.over and id == self.who

    def test(self, state: State) -> Chance | None:
        return None if self.over else self.measure(state)

    def measure(self, state: State) -> Chance:
        who, passive = character(state, self.who), self.passive
        if self.what in _ROLLS:
            return percentile.of_characteristic(who, _ROLLS[self.what], 5, self.what.title())
        if self.what not in SCORES:
            return percentile.of_skill(who, self.what, weapon=self.weapon)
        if passive is None:
            return percentile.of_characteristic(who, SCORES[self.what], self.times)
        against = passive if isinstance(passive, int) else (character(state, passive[0]), passive[1])
        return percentile.of_resistance(who, SCORES[self.what], against)

    def question(self, state: State) -> Question:
        title = f"{state.combatants[self.who]} tests {self.measure(state).name}"
        if chance := self.chance(state):
            times = [Choice(label="× 1 to 5", line="times", key="m", asks=True)] if self.multiplied else []
            return ask_d100(title, chance, (), *times)
        return ask_done(title, self.summary, self.who)

    def roll(self, step: Step, typed: str, who: Combatant | None) -> None:
        if (chance := self.chance(step.state)) is None:
            raise Refusal("no-dice-owed", "This test is rolled. `done` closes it.")
        check_roller(who, chance.who)
        outcome = throw(step, chance, typed)
        step.revise(self.but(summary=(tell(step, f"{chance.who} {_TOLD[outcome]}."),)))

    def advance(self, step: Step) -> None:
        if self.over:
            step.close()
        else:
            step.may_roll_for(step.state.combatants[self.who])
            self.roll(step, "", None)


def _begin(step: Step, check: Check) -> None:
    who = step.state.combatants[check.who]
    step.on_behalf(who)
    if not step.seat.gm and (check.modifier or check.times != AVERAGE):
        raise Refusal("not-yours", "How hard a test is, is for the GM to say.")
    make_way(step)
    step.open(check)
    step.say(f"{who} tests {check.measure(step.state).name}.", "action")


def _testable(context: Context) -> Iterator[tuple[str, str]]:
    """Their own skills first, then the rolls that everyone has, then the rest."""
    who: Character = context.args["who"]
    own = (*who.skills, *(weapon.skill_name for weapon in who.weapons), DODGE)
    every = (*own, *_ROLLS, *CHARACTERISTICS, *SKILLS, *library.weapon_skills(context.shelf))
    for name in {fold_key(name): name for name in every}.values():
        chance = Check(who=who.id, what=name, weapon=percentile.wields(who, name)).measure(context.state)
        yield shown(name), who.private(percent(chance.total))


def _acting_first(context: Context) -> Iterable[Combatant]:
    return sorted(context.state.present(), key=lambda who: (who.id != context.state.turn, not who.able, not who.hero))


_TESTER = Who("who", among=_acting_first)
_TEST: Traits = {"group": "Tests", "players": True}


@RULES.command("test", _TESTER, Pick("skill", offers=_testable), Text("terms", optional=True), key="k", like=_TEST)
def test(step: Step, who: Character, skill: str, terms: str = "") -> None:
    """Test a skill, Luck, Idea or a characteristic, at no cost: `test Amra climb -20`, `test Amra str x5`."""
    found = re.fullmatch(r"(?:[x×*] ?([1-5]))?\s*([+-][0-9]{1,3})?%?", terms.casefold())
    if not found:
        raise Refusal("bad-terms", f'"{terms}" is no multiplier or modifier. Write x1 to x5, or +20, or -20.')
    what = skill_name(skill)
    if found[1] and what not in SCORES:
        raise Refusal("bad-terms", f"Only a characteristic is multiplied. For {skill}, give a modifier such as -20.")
    weapon = percentile.wields(who, what) or fold_key(what) in map(fold_key, library.weapon_skills(step.shelf))
    _begin(
        step, Check(who=who.id, what=what, weapon=weapon, times=int(found[1] or AVERAGE), modifier=int(found[2] or 0))
    )


@RULES.command("luck", _TESTER, key="l", like=_TEST)
def luck(step: Step, who: Character) -> None:
    """Test Luck, which is POW x 5."""
    _begin(step, Check(who=who.id, what="luck"))


@RULES.command("idea", _TESTER, key="I", like=_TEST)
def idea(step: Step, who: Character) -> None:
    """Test Idea, which is INT x 5."""
    _begin(step, Check(who=who.id, what="idea"))


@RULES.command("times", Pick("multiplier", offers=one_of(*"12345")), group="Dice", answers=True)
def times(step: Step, multiplier: str) -> None:
    """Say what the characteristic now being tested is multiplied by: 1 is hardest, 3 average, 5 easiest."""
    otherwise = "No characteristic is waiting to be tested."
    check = step.top(Check, otherwise)
    if check.over or not check.multiplied:
        raise Refusal("not-now", otherwise)
    vouch(step)
    step.revise(check.but(times=int(multiplier)))
    step.say(f"The GM makes it {check.what.upper()} × {multiplier}.", "dice")


def _scores(context: Context) -> Iterator[tuple[str, str]]:
    who: Character = context.args["who"]
    return ((name.upper(), who.private(who.score(name) or "?")) for name in CHARACTERISTICS)


def _opponents(context: Context) -> Iterator[tuple[str, str]]:
    name = SCORES[context.args["characteristic"].casefold()]
    others = (who for who in everyone(context.state) if who.id != context.args["who"].id)
    return ((who.ref, who.private(f"{name.upper()} {who.score(name) or '?'}")) for who in others)


@RULES.command(
    "resist",
    _TESTER,
    Pick("characteristic", offers=_scores),
    Text("passive", after="vs", label="against a number, WHO, or WHO and a characteristic", offers=_opponents),
    key="v",
    label="Resistance",
    group="Tests",
)
def resist(step: Step, who: Character, characteristic: str, passive: str) -> None:
    """Make a resistance roll: `resist Amra str vs 14`, `resist Amra str vs Ape`, `resist Amra str vs Ape siz`."""
    active, words = SCORES[characteristic.casefold()], [word.text for word in split(passive)]
    if re.fullmatch("[0-9]{1,3}", passive):
        _begin(step, Check(who=who.id, what=active, passive=int(passive)))
        return
    theirs = active
    if len(words) > 1 and words[-1].casefold() in SCORES:
        theirs = SCORES[words.pop().casefold()]
    other = match(" ".join(words), ((each.name, each) for each in step.state.present()), "combatant")
    _begin(step, Check(who=who.id, what=active, passive=(other.id, theirs)))
