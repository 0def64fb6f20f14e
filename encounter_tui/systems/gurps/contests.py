"""Success rolls and Quick Contests that are called for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.names import begins, fold, match_name
from encounter_tui.engine.params import Context, Param, Who, Word
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures.attitude.modifiers import Factor, Modifier
from encounter_tui.procedures.attitude.success import chance, chance_to_beat, outcome
from encounter_tui.systems.gurps.characters import ATTRIBUTES, DEFAULTS, Character, shown, skill_key
from encounter_tui.systems.gurps.rolls import Attempt, Rolling

RULES = Chapter()
_SIGNED = "[+-][0-9]{1,2}"


@dataclass(frozen=True)
class Skill(Param):
    """An attribute, a skill or a bare target, with any modifier: `DX`, `Stealth-2`, `12`."""

    whose: str = "who"

    def _keys(self, context: Context) -> list[str]:
        return list(dict.fromkeys((*ATTRIBUTES, *context.args[self.whose].skills, *DEFAULTS)))

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        who: Character = context.args[self.whose]
        return [(shown(key).replace(" ", "-"), str(who.score(key) or "")) for key in self._keys(context)]

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        before_vs = next((at for at, word in enumerate(words) if at and word.text.casefold() == "vs"), 0)
        signed = len(words) > 1 and bool(re.fullmatch(_SIGNED, words[1].text))
        taken = len(words) if last else before_vs or 1 + signed
        text = " ".join(word.text for word in words[:taken])
        if words[0].text.casefold() == "vs":
            raise Refusal("missing-argument", "A skill comes before `vs`: contest Ann DX vs Ogre.")
        found = re.fullmatch(rf"([0-9]{{1,3}}|[^\W\d].*?) ?({_SIGNED})?", text)
        if not found:
            raise Refusal(
                "bad-skill", f'"{text}" is no skill. Write it like DX, Stealth-2, or a bare target such as 12.'
            )
        key, keys = skill_key(found[1]), self._keys(context)
        fits = [each for each in keys if fold(each) == fold(key)] or [each for each in keys if begins(each, key)]
        skill = match_name(key, fits, "skill") if fits else key
        modifiers = (Modifier(name="as called", value=int(found[2])),) if found[2] else ()
        return Attempt(who=context.args[self.whose].id, skill=skill, modifiers=modifiers), taken


class Opponent(Who):
    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        skipped = int(len(words) > 1 and words[0].bare and words[0].text.casefold() == "vs")
        who, taken = super().read(words[skipped:], context, last=last)
        return who, taken + skipped


class Testing(Rolling, tag="gurps.test"):
    """A success roll, or with two attempts a Quick Contest."""

    def factors(self) -> tuple[Factor, ...]:
        return tuple(Factor(name=name) for name in ("difficulty", "equipment", "darkness", "range", "shock"))

    def title(self, state: State) -> str:
        sides = " against ".join(f"{state.combatants[each.who]}'s {each.name}" for each in self.attempts)
        return f"Quick Contest: {sides}" if len(self.attempts) > 1 else f"{sides} roll"

    def odds(self, state: State) -> tuple[str, ...]:
        targets = [target for each in self.owed.values() if (target := self.target(state, each)) is not None]
        if len(targets) < len(self.attempts):
            return ()
        if len(targets) == 1:
            return (f"Success {chance(lambda total: outcome(total, targets[0]).success)}",)
        names = [state.combatants[each.who] for each in self.attempts]
        return (f"{names[0]} wins {chance_to_beat(*targets)}, {names[1]} {chance_to_beat(*targets[::-1])}",)

    def conclude(self, step: Step) -> None:
        people = [step.state.combatants[each.who] for each in self.attempts]
        first, *other = (each.result for each in self.attempts if each.result)
        if not other:
            verdict = f"{'succeeds' if first.success else 'fails'}{' critically' if first.critical else ''}"
            step.say(f"{people[0]} {verdict}{people[0].private(f', by {abs(first.margin)}')}.")
        elif lead := first.margin - other[0].margin:
            step.say(f"{people[lead < 0]} wins the Quick Contest, by {abs(lead)}.")
        else:
            step.say(f"{people[0]} and {people[1]} tie.")
        step.close()


def _begin(step: Step, *attempts: Attempt) -> None:
    frame = Testing(attempts=attempts)
    step.say(f"{frame.title(step.state)}.", "action")
    step.open(frame)


def _acting_first(context: Context) -> list[Combatant]:
    return sorted(context.state.able(), key=lambda who: who.id != context.state.turn)


@RULES.command("test", Who("who", among=_acting_first), Skill("skill"), key="k", label="Success roll", players=True)
def test(step: Step, who: Combatant, skill: Attempt) -> None:
    """Call for a 3d6 roll against an attribute, a skill or a bare target: `test Ann Stealth-2`."""
    if not step.seat.gm:
        step.on_behalf(who)
        step.settle()
    _begin(step, skill)


@RULES.command(
    "contest",
    Who("who", among=_acting_first),
    Skill("skill"),
    Opponent("other", among=lambda c: (who for who in c.state.able() if who.id != c.args["who"].id)),
    Skill("other_skill", whose="other", optional=True, ask=True, unsaid="The same"),
    key="v",
    label="Quick Contest",
)
def contest(step: Step, who: Combatant, skill: Attempt, other: Combatant, other_skill: Attempt | None = None) -> None:
    """Call for a Quick Contest: `contest Ann Stealth vs Ogre Perception`. One skill serves for both."""
    if other.id == who.id:
        raise Refusal("same-combatant", f"A Quick Contest needs two. Name someone other than {who}.")
    _begin(step, skill, (other_skill or Attempt(who=other.id, skill=skill.skill)).but(opposing=True))
