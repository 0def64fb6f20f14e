"""Modifiers to a 3d6 roll, ticked from a list before the dice fall."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice import sums
from encounter_tui.engine.names import fold, match, quoted
from encounter_tui.engine.params import Change, Context, Number, Pick, Text, Word, name_of, split
from encounter_tui.engine.state import Frame, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import gm_only
from encounter_tui.engine.views.pieces import Tick, Ticks
from encounter_tui.engine.views.questions import Choice, Question

RULES = Chapter()
MOST = 50
_NO_ROLL = "No roll that takes modifiers is open."


class Modifier(Record):
    name: str
    value: int

    def __str__(self) -> str:
        return f"{self.name} {self.value:+}" if self.value else self.name


class Factor(Record):
    """Something that may modify a roll."""

    name: str
    value: int | None = None
    """What it is worth, for each level if it has levels. None where the GM gives the figure."""
    levels: int = 1
    about: str = ""

    def at(self, number: int | None = None) -> Modifier:
        """`number` is the GM's figure, or the level."""
        if self.value is None:
            if number is None:
                raise Refusal("missing-argument", f"Give a figure for {self.name}: `tick {quoted(self.name)} +2`.")
            return Modifier(name=self.name, value=number)
        if number is None or (self.levels == 1 and number == self.value):
            return Modifier(name=self.name, value=self.value)
        if self.levels == 1:
            raise Refusal("out-of-range", f"The rules fix {self.at()}. For another figure, give it a name of your own.")
        if abs(number) > self.levels:
            raise Refusal("out-of-range", f"{self.name} has 1 to {self.levels} levels, not {abs(number)}.")
        return Modifier(name=self.name, value=self.value * abs(number))


def itemised(modifiers: Iterable[Modifier]) -> str:
    return ", ".join(map(str, modifiers))


def net(modifiers: Iterable[Modifier]) -> int:
    return sums.net((modifier.name, modifier.value) for modifier in modifiers)


class Modified(Frame):
    """A roll whose modifiers the GM ticks."""

    modifiers: tuple[Modifier, ...] = ()

    def factors(self) -> tuple[Factor, ...]:
        return ()

    def ticked(self, step: Step, modifiers: tuple[Modifier, ...]) -> Self:
        """The frame with these modifiers. Those that the rules forbid are refused here."""
        return self.but(modifiers=modifiers)

    def has(self, name: str) -> bool:
        return any(modifier.name == name for modifier in self.modifiers)

    def modifier_choices(self) -> tuple[Choice, ...]:
        fixed = [factor for factor in self.factors() if factor.value is not None and not self.has(factor.name)]
        about = {factor.name: factor.about for factor in self.factors()}
        places = {name: at for at, name in enumerate(about)}
        ticks = tuple(
            Tick(
                label=each.name,
                word=f"{quoted(each.name)}={each.value:+}",
                detail=f"{f'{each.value:+}' if each.value else '  '}  {about.get(each.name, '')}".rstrip(),
                ticked=self.has(each.name),
            )
            for each in sorted((*self.modifiers, *map(Factor.at, fixed)), key=lambda m: places.get(m.name, len(places)))
        )
        form = Ticks(title="Modifiers", stem="modifiers", ticks=ticks)
        give = Choice(label="Give a modifier", line="tick", key="g", asks=True)
        return (Choice(label="Tick modifiers", line="modifiers", key="m", form=form), give) if ticks else (give,)


class BehindTheScreen(Modified):
    """One creature's 3d6, of which players see nothing."""

    who: str

    def asked(self, title: str, lines: Iterable[str], *choices: Choice) -> Question:
        return Question(
            title=gm_only(title, "The GM rolls"),
            lines=tuple(map(gm_only, lines)),
            default=Choice(label="Roll", line="continue"),
            choices=(*self.modifier_choices(), *choices),
            typed="roll",
            hint="3 faces, or their total",
        )

    def advance(self, step: Step) -> None:
        step.may_roll_for(step.state.combatants[self.who])
        self.roll(step, "", None)


def _open(state: State) -> Modified:
    if not isinstance(state.frame, Modified):
        raise Refusal("not-now", _NO_ROLL)
    return state.frame


def _factor(frame: Modified, typed: str) -> Factor:
    """A listed factor, by the start of any of its words; or else one of the GM's own."""
    known = {modifier.name: Factor(name=modifier.name) for modifier in frame.modifiers}
    known |= {factor.name: factor for factor in frame.factors()}
    try:
        return match(typed, known.items(), "modifier")
    except Refusal as refusal:
        if refusal.code != "unknown-name":
            raise
        return Factor(name=name_of(typed))


class _FactorName(Pick):
    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        taken = max(1, len(words) - words[-1].text.lstrip("+-").isdigit())
        return _factor(_open(context.state), " ".join(word.text for word in words[:taken])), taken


def _to_give(context: Context) -> Iterable[tuple[str, str]]:
    factors = _open(context.state).factors()
    return [(factor.name, factor.about) for factor in factors if factor.value is None or factor.levels > 1]


def _figures(context: Context) -> Iterable[str]:
    factor: Factor = context.args["name"]
    if factor.value is None:
        return [f"{sign * size:+}" for size in (1, 2, 3, 4) for sign in (1, -1)]
    return [str(level) for level in range(1, min(factor.levels, 5) + 1)]


def _settle(step: Step, frame: Modified, modifiers: Iterable[Modifier]) -> None:
    step.revise(frame.ticked(step, tuple({fold(modifier.name): modifier for modifier in modifiers}.values())))


@RULES.command(
    "tick",
    _FactorName("name", open=True, offers=_to_give, label="pick one, or type your own"),
    Number("figure", optional=True, ask=True, unsaid="", low=-MOST, high=MOST, offers=_figures),
    label="Modifier",
    group="Dice",
    answers=True,
)
def tick(step: Step, name: Factor, figure: int | None = None) -> None:
    """Tick a modifier of the open roll, or untick it. Give a figure for one that is the GM's to judge, a level for
    one that has levels, or 0 to drop it."""
    frame = step.top(Modified, _NO_ROLL)
    others = [modifier for modifier in frame.modifiers if modifier.name != name.name]
    dropped = figure == 0 or (figure is None and frame.has(name.name))
    _settle(step, frame, others if dropped else [*others, name.at(figure)])


@RULES.command("modifiers", Text("names", optional=True), group="Dice", answers=True)
def modifiers(step: Step, names: str = "") -> None:
    """Replace all the modifiers of the open roll: `modifiers trespass prey appearance=+2`."""
    frame = step.top(Modified, _NO_ROLL)
    made = []
    for word in split(names):
        name, equals, figure = word.text.rpartition("=") if "=" in word.text else (word.text, "", "")
        number = Change.read(figure).number if equals else None
        if abs(number or 0) > MOST:
            raise Refusal("out-of-range", f"A modifier must be from -{MOST} to {MOST}, not {number}.")
        made.append(_factor(frame, name).at(number))
    _settle(step, frame, made)
