"""Spells that last: laying one on someone, showing it, and ending it when its time is up."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, repeat

from encounter_tui.engine import conditions
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Relieved, RoundEnded, SceneEnded, TurnStarted
from encounter_tui.engine.names import fold_key, quoted
from encounter_tui.engine.params import Context, Pick, Who, Word
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.pieces import Pane, row
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions.healing import NewDay
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet.spells import Form, Lasting, rounds_in

RULES = Chapter()


def at_work(state: State) -> list[tuple[Person, Lasting]]:
    found: list[tuple[Person, Lasting]] = []
    for who in state.combatants.values():
        if type(who) is Person and who.under and not who.removed:
            found += zip(repeat(who), who.under)
    return found


def begin(step: Step, spell: Form, caster: Combatant, bearer: Person) -> None:
    """Cast again on the same person, a spell starts afresh and does not add up (house)."""
    assert spell.lasts
    bearer, rounds = step.fresh(bearer), rounds_in(spell.lasts)
    earlier = next((each.conditions for each in bearer.under if each.name == spell.name), ())
    lasting = Lasting(
        name=spell.name,
        lasts=spell.lasts,
        caster=caster.id,
        ends=rounds and step.state.round + rounds,
        text=spell.text,
        conditions=earlier,
    )
    _put(step, bearer.bespelled(lasting, spell.grants))
    step.say(f"{spell.name} lies on {bearer} {lasting.until}.")
    had = {condition.name for condition in bearer.conditions}

    def hold_conditions(later: Step) -> None:
        who = later.fresh(bearer)
        new = [each.name for each in who.conditions if each.name not in had and each.until in ("cleared", "shed")]
        held = (each.but(conditions=(*earlier, *new)) if each.name == spell.name else each for each in who.under)
        later.update(who, under=tuple(held))

    # Its commands, and those of its spends, have been put off too, and run first.
    step.later(hold_conditions)


def _put(step: Step, who: Person) -> None:
    step.update(who, under=who.under, abilities=who.abilities)


def end(step: Step, who: Person, lasting: Lasting) -> None:
    _put(step, step.fresh(who).freed(lasting.name))
    step.say(f"{lasting.name} ends on {who}.")
    for name in lasting.conditions:
        conditions.lift(step, who, name)


def _end_those(step: Step, over: Callable[[Lasting], bool]) -> None:
    for who, lasting in at_work(step.state):
        if over(lasting):
            end(step, who, lasting)


@RULES.on(TurnStarted)
def _turn_starts(step: Step, event: TurnStarted) -> None:
    """Rounds are counted from the caster's turn, so that one who acts last gets as many as one who acts first."""
    _end_those(step, lambda each: each.caster == event.who.id and 0 < each.ends <= step.state.round)


@RULES.on(RoundEnded)
def _round_ends(step: Step, _: RoundEnded) -> None:
    _end_those(step, lambda each: 0 < each.ends <= step.state.round)


@RULES.on(SceneEnded)
def _scene_ends(step: Step, _: SceneEnded) -> None:
    _end_those(step, lambda each: bool(each.ends) or each.lasts == "scene")


@RULES.on(NewDay)
def _day_ends(step: Step, _: NewDay) -> None:
    _end_those(step, lambda each: each.lasts != "until ended")


@RULES.on(Relieved)
def _shaken_off(step: Step, event: Relieved) -> None:
    """If the condition comes again, it is no longer the spell's to end."""
    if isinstance(who := step.fresh(event.who), Person) and who.under:
        rest = (each.but(conditions=tuple(c for c in each.conditions if c != event.condition)) for each in who.under)
        step.update(who, under=tuple(rest))


class SpellName(Pick):
    def span(self, words: Sequence[Word], context: Context) -> int:
        """`Frost on the Heart` names no target."""
        names = {fold_key(name.replace(":", "")) for name, _ in self.candidates(context)}
        names |= {fold_key(name.partition(":")[2]) for name, _ in self.candidates(context)}
        typed = accumulate(word.text.replace(":", "") for word in words)
        return max((at for at, name in enumerate(typed, 1) if fold_key(name) in names), default=1)


def _menu(context: Context) -> Iterable[Choice]:
    for who, each in at_work(context.state):
        yield Choice(label=f"{each.name} on {who}", line=f"dispel {quoted(each.name)} on {who.ref}", detail=each.until)


@RULES.command(
    "dispel",
    SpellName("spell", offers=lambda context: dict.fromkeys(each.name for _, each in at_work(context.state))),
    Who("who", after="on", optional=True, among=lambda c: (who for who, _ in at_work(c.state))),
    label="End a spell",
    group="Rulings",
    menu=_menu,
    when=lambda state: None if at_work(state) else "No spell lies on anyone now.",
    players=True,
    aside=True,
)
def dispel(step: Step, spell: str, who: Combatant | None = None) -> None:
    """End a spell that lasts. Its caster may do so at any time, for no action."""
    every = [(bearer, each) for bearer, each in at_work(step.state) if each.name == spell]
    found = [(bearer, each) for bearer, each in every if who is None or bearer.id == who.id]
    if len(found) != 1:
        bearers = listed(bearer for bearer, _ in every)
        raise Refusal("ambiguous" if found else "no-change", f"{spell} lies on {bearers}. Say which, with `on WHO`.")
    bearer, lasting = found[0]
    if lasting.caster:
        step.on_behalf(step.state.combatants[lasting.caster])
    end(step, bearer, lasting)


@RULES.projection
def _projection(state: State) -> dict[str, object]:
    spells = [{"name": each.name, "on": who.name, "ends": each.ends or each.lasts} for who, each in at_work(state)]
    return {"spells": spells}


@RULES.pane
def _pane(state: State) -> Pane | None:
    rows = tuple(row(each.name, who.name, _left(each), who=who.id) for who, each in at_work(state))
    return Pane(title="Spells", header=("", "on", "ends"), rows=rows) if rows else None


def _left(lasting: Lasting) -> str:
    return f"round {lasting.ends}" if lasting.ends else "" if lasting.lasts == "until ended" else lasting.lasts
