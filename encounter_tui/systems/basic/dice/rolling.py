"""What every action shares: asking for a d100 or for damage dice, and reading the answer."""

import re
from dataclasses import replace

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice import owing
from encounter_tui.engine.dice.expressions import read_expression
from encounter_tui.engine.dice.typed import Callout
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Amount, Change, one_of
from encounter_tui.engine.state import Combatant, Frame, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import faces as shown_faces
from encounter_tui.engine.views.questions import Choice, Lull, Question
from encounter_tui.systems.basic.dice.percentile import FUMBLE_FROM, Chance, Outcome, outcome_of, passing
from encounter_tui.systems.basic.figures.characters import Character, percent
from encounter_tui.systems.basic.figures.skills import shown

RULES = Chapter()
CANCEL = Choice(label="Cancel", line="cancel")
_CALLS: dict[str, Outcome] = {
    **dict.fromkeys(("success", "s", "hit"), "success"),
    **dict.fromkeys(("failure", "f", "fail", "miss"), "failure"),
    **dict.fromkeys(("critical", "c", "crit"), "critical"),
    "fumble": "fumble",
}
_TOTAL = Callout(r"([0-9]{1,4})\s*d")
_ANY_TOTAL = Callout(r"([0-9]{1,4})\s*d?")
"""Where the dice are not known, a bare number can be no face."""
GM_TELLS = ", as the GM will tell"
_CALL_KEYS = {"success": "s", "failure": "f", "critical": "c", "fumble": "F"}


class Action(Frame):
    """An action that may owe a d100. When all is rolled it shows what came of it, until `done`."""

    modifier: int = 0
    """The GM's, on the d100 now owed."""
    summary: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        raise NotImplementedError

    def test(self, state: State) -> Chance | None:
        """The d100 now owed, if one is, before the GM's modifier."""
        raise NotImplementedError

    def chance(self, state: State) -> Chance | None:
        test = self.test(state)
        return test and test.plus("ruling", self.modifier)

    def why(self, state: State) -> tuple[str, ...]:
        chance = self.chance(state)
        return _itemised(chance) if chance and chance.total is not None else ()

    def odds(self, state: State) -> tuple[str, ...]:
        chance = self.chance(state)
        if chance is None or chance.total is None:
            return ()
        faces, criticals = passing(chance.total)
        return (f"Succeeds {faces}%, critical {criticals}%, fumble {101 - FUMBLE_FROM}%.",)


def _itemised(chance: Chance) -> tuple[str, ...]:
    return (
        f"{chance.who}, {chance.name}: {chance.base}%",
        *(f"{change:+}% {reason}" for reason, change in chance.modifiers),
        f"= {percent(chance.total)}. A fifth of that or less is a critical, and {FUMBLE_FROM}-100 is a fumble.",
    )


def check_roller(named: Combatant | None, roller: Combatant) -> None:
    if named and named.id != roller.id:
        raise owing.none_owed(named, f"now: {roller} does")


def ask_d100(title: str, chance: Chance, lines: tuple[str, ...] = (), *choices: Choice) -> Question:
    who, total = chance.who, chance.total
    calls = who.rolls == "table" or total is None
    critical = chance.private(f", critical on {total // 5} or less") if total is not None and total >= 5 else ""
    answers = [
        *choices,
        Choice(label="Modifier", line="modifier", key="b", asks=True),
        *(Choice(label=call.title(), line=f"roll {call}", key=key, id=call) for call, key in _CALL_KEYS.items()),
    ]
    if chance.missing:
        whose, figure = chance.missing
        line = f"set {whose.ref} {quoted(figure)}"
        label = "Give the chance" if chance.skill else f"Give {whose}'s {shown(figure)}"
        answers.insert(0, Choice(label=label, line=line, key="g", asks=True))
    elif calls:
        answers.append(Choice(label="App rolls", line="roll ?", key="r"))
    return Question(
        title=title,
        lines=(*lines, f"{who} rolls {chance}{critical}{', whose chance is not known' * (total is None)}."),
        owner=who.id,
        default=None if calls else Choice(label="Roll", line="roll"),
        choices=(*answers, CANCEL),
        typed="roll",
        hint="roll/chance, as 43/65" if total is None else "the d100",
    )


def throw(step: Step, chance: Chance, typed: str) -> Outcome:
    """Rolls or reads a d100, or takes a result that was called out. `43/65` gives the chance too."""
    who = chance.who
    if called := _CALLS.get(typed.strip().casefold()):
        step.dice_fell = True
        step.say(f"{who}, {chance}: a {called}, as called.", "dice")
        return called
    if given := re.fullmatch(r"(.*?)\s*/\s*([0-9]{1,3})%?", typed):
        typed, chance = given[1], _given(step, chance, int(given[2]))
    if chance.total is None:
        whose, figure = chance.missing or (who, chance.name)
        raise Refusal(
            "unknown-stat",
            f"{whose}'s {shown(figure)} is not known. Give the chance after the roll, as in `roll 43/65`, "
            "or call the result: `roll success`, `failure`, `critical` or `fumble`.",
        )
    (roll,) = step.faces(who, 1, 100, typed, "a d100")
    outcome = outcome_of(roll, chance.total)
    step.say(f"{who}, {chance}: {roll}, a {outcome}.", "dice")
    step.explain(*_itemised(chance))
    return outcome


def _given(step: Step, chance: Chance, base: int) -> Chance:
    if chance.base is None and chance.skill:
        step.update(chance.who, skills=step.fresh(chance.who).with_skill(chance.skill, base))
    elif chance.base is not None and (chance.base != base or chance.secret):
        raise Refusal("known-stat", f"The chance is already known: {chance}. Type the roll alone; `set` changes it.")
    return replace(chance, base=base)


def ask_dice(
    title: str, who: Character, dice: str | None, what: str, lines: tuple[str, ...], *more: Choice
) -> Question:
    calls = dice is None or (who.rolls == "table" and has_dice(dice))
    return Question(
        title=title,
        lines=(*lines, f"{who} rolls {dice} {what}." if dice else f"{who} calls out the total {what}."),
        owner=who.id,
        default=None if calls else Choice(label=f"{'Roll' if has_dice(dice) else 'Deal'} {dice}", line="damage"),
        choices=(*more, *([Choice(label="App rolls", line="damage ?", key="r")] if calls else []), CANCEL),
        typed="damage",
        hint="the faces, or a total as 7d" if dice else "the total of the dice",
    )


def has_dice(expression: str | None) -> bool:
    return expression is None or any(term.die for term in read_expression(expression))


def total_of(step: Step, who: Character, dice: str | None, typed: str) -> tuple[int, str]:
    """The sum of some dice, and how it came about. `7d` is a total called out."""
    if called := (_TOTAL if dice else _ANY_TOTAL).read(typed):
        step.dice_fell = True
        return called[0], f"{called[0]}, as called"
    if dice is None:
        raise Refusal("unknown-stat", f"{who}'s damage dice are not known. Call out their total: `damage 7`.")
    try:
        total, faces = step.total(who, dice, typed)
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{refusal.message} A total is typed as 7d.") from None
    total = max(0, total)
    if not faces:
        return total, str(total)
    return total, f"{dice}: {shown_faces(faces)}" + (f" = {total}" if faces != (total,) else "")


def ask_done(title: str, lines: tuple[str, ...], owner: str, *choices: Choice, owed: bool = False) -> Question:
    """It waits only for a fumble, which is the GM's to tell and to close, or if one of the `choices` is `owed`."""
    fumbled = _fumbled(lines)
    default = Choice(label="Done", line="done", lull=None if owed or fumbled else Lull())
    question = Question(title=title, lines=lines, owner=owner, default=default, choices=(*choices, CANCEL))
    return question.but(owner=None, referred_from=owner) if fumbled else question


def fumble(who: Character, deed: str = "") -> str:
    """The sentence that keeps a result open for the GM."""
    return f"{who} fumbles{f' the {deed}' if deed else ''}{GM_TELLS}."


def _fumbled(lines: tuple[str, ...]) -> bool:
    return any(GM_TELLS in line for line in lines)


def make_way(step: Step) -> None:
    """Closes an action that only shows its result. Any other waits under the new one."""
    while isinstance(frame := step.state.frame, Action) and frame.over:
        if _fumbled(frame.summary) and not step.seat.gm:
            return  # the GM has yet to tell it
        step.close()


@RULES.command(
    "modifier",
    Amount("percent", label="+N or -N", offers=one_of("+10", "+20", "+30", "-10", "-20", "-30", "0")),
    group="Dice",
    answers=True,
)
def modifier(step: Step, percent: Change) -> None:
    """Raise or lower the chance of the d100 now owed. It replaces any earlier modifier."""
    nothing_owed = "No d100 is owed now, so there is no chance to change."
    action = step.top(Action, nothing_owed)
    if action.test(step.state) is None:
        raise Refusal("not-now", nothing_owed)
    step.revise(action.but(modifier=percent.number))
    step.say(f"The GM gives {percent.number:+}%.", "dice")
