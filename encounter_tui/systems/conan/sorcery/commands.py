"""`focus`, `cast`, what answers a casting, and teaching a spell."""

from collections.abc import Iterable, Sequence
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.names import fold, fold_key, quoted
from encounter_tui.engine.params import Context, Pick, Who, Word
from encounter_tui.engine.state import Combatant, State, as_kind
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import listed
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions import targets
from encounter_tui.systems.conan.actions.reactions import REACTION
from encounter_tui.systems.conan.checks import contest, reacting
from encounter_tui.systems.conan.figures import budget
from encounter_tui.systems.conan.figures.budget import ON_TURN
from encounter_tui.systems.conan.figures.people import Fighter, Person
from encounter_tui.systems.conan.files import spell_lists
from encounter_tui.systems.conan.sheet.spells import Form
from encounter_tui.systems.conan.sorcery import casting
from encounter_tui.systems.conan.sorcery.casting import Cast
from encounter_tui.systems.conan.sorcery.lasting import SpellName

RULES = Chapter()


def _forms(who: Combatant | None) -> dict[str, Form]:
    return {form.name: form for form in who.forms} if isinstance(who, Person) else {}


class _Known(SpellName):
    def known(self, context: Context) -> list[tuple[str, str]]:
        """A spell's name, or the start of it, means its usual form. An alternative may be named alone."""
        who = _caster(context.state)
        known = [(spell.name, spell.name) for spell in who.spells]
        for spell in who.spells:
            known += [(each.name, form.name) for each, form in zip(spell.alternatives, spell.forms[1:], strict=True)]
        return known

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        whole = fold_key("".join(word.text for word in words).replace(":", ""))
        named = [name for name in _forms(context.state.acting) if fold_key(name.replace(":", "")) == whole]
        return (named[0], len(words)) if named else super().read(words, context, last=last)


def _caster(state: State) -> Person:
    if reason := budget.persons_turn(state):
        raise Refusal("not-now", reason)
    who = state.get(state.turn or "", Person)
    if not who.spells:
        raise Refusal("unknown-spell", f"{who} knows no spell. `learn` teaches one from the library.")
    return who


def _marks(context: Context, spell: Form) -> list[Combatant]:
    """Enemies for a hostile spell; for any other the caster, then allies, then the rest."""
    state, who = context.state, _caster(context.state)
    if spell.hostile or not spell.aimed:
        return targets.foes_of(context) if spell.hostile else []
    others = [each for each in state.present() if isinstance(each, Person) and each.id != who.id and not each.away]
    return [who, *sorted(others, key=lambda each: (each.side != who.side, each.out, each.zone != who.zone))]


def _menu(context: Context) -> Iterable[Choice]:
    """With Focus, if it is there to take. A spell with only one likely target asks for none."""
    who = _caster(context.state)
    verb = "focus-cast" if can_focus(who) else "cast"
    for form in who.forms:
        marks, line = _marks(context, form), f"{verb} {quoted(form.name)}"
        # One that cannot be paid for is tried whole, so that the list says why and puts it last.
        short = who.mind.stress is not None and who.mind.stress < (form.cost or 0)
        if marks and (len(marks) == 1 or short):
            yield Choice(label=form.name, line=f"{line} on {marks[0].ref}", detail=form.summary())
        else:
            yield Choice(label=form.name, line=line, detail=form.summary(), asks=bool(marks))


SPELL = _Known("spell", offers=lambda c: [(name, form.summary()) for name, form in _forms(c.state.acting).items()])
TARGET = Who(
    "target",
    after="on",
    optional=True,
    ask=True,
    unsaid="",
    among=lambda context: _marks(context, _forms(context.state.acting)[context.args["spell"]]),
)


def can_focus(who: Person) -> bool:
    return not (who.spent.focused or who.spent.minor)


@RULES.command("focus", like=ON_TURN)
def focus(step: Step) -> None:
    """Gather the will for this turn's spells, so that their Complication range is not widened. A Minor action."""
    who = budget.actor(step)
    if who.spent.focused:
        raise Refusal("no-change", f"{who} has taken Focus this turn already.")
    budget.minor(step, who)
    budget.note(step, who, focused=True)
    step.say(f"{who} takes Focus.", "action")


@RULES.command("cast", SPELL, TARGET, menu=_menu, like=ON_TURN)
def cast(step: Step, spell: str, target: Fighter | None = None) -> None:
    """Cast a spell or one of its alternatives, paying its Resolve: a Sorcery test, and a Standard action."""
    who = budget.actor(step)
    casting.start(step, who, _forms(who)[spell], target)


@RULES.command("focus-cast", SPELL, TARGET, label="Focus and cast", menu=_menu, like=ON_TURN)
def focus_cast(step: Step, spell: str, target: Fighter | None = None) -> None:
    """Cast a spell, first taking Focus if the Minor action is there for it."""
    if can_focus(budget.actor(step)):
        focus(step)
    cast(step, spell, target)


@RULES.offer
def _casters_key(state: State) -> Iterable[Choice]:
    if isinstance(who := state.acting, Person) and who.spells and budget.has_standard(who):
        yield Choice(label="Cast", line="cast", key="c", asks=True)


def _open_cast(step: Step, what: str) -> Cast:
    frame = contest.before_the_roll(step, step.top(Cast, f"{what} needs a spell that is being cast."), what)
    if frame.assured:
        raise Refusal("already-opposed", "This spell is cast for consequences already, and works whatever is rolled.")
    if len(frame.efforts) > 1 and (frame.countered or casting.committed(frame.efforts[1])):
        rival = step.state.combatants[frame.efforts[1].who]
        step.refuse("already-opposed", f"{rival} opposes this spell already. `undo` takes that back.")
    return frame


def _counterers(context: Context) -> Iterable[Combatant]:
    return context.state.frame.counterers(context.state) if isinstance(context.state.frame, Cast) else ()


@RULES.command("counter", Who("who", optional=True, among=_counterers), like=REACTION)
def counter(step: Step, who: Combatant | None = None) -> None:
    """Make the spell being cast a struggle of Sorcery, with another caster testing at D1. A reaction."""
    frame = _open_cast(step, "Countering")
    state, caster = step.state, frame.actor(step.state)
    if who is None:
        able = [each for each in frame.counterers(state) if step.seat.speaks_for(state, each)]
        if len(able) != 1:
            names = listed(able, "or") or "no other caster can"
            raise Refusal("ambiguous" if able else "cannot-react", f"Say who counters: {names}.")
        who = able[0]
    rival = as_kind(who, Person)
    step.on_behalf(rival)
    if rival.id == caster.id:
        raise Refusal("bad-target", f"{rival} is the one casting. Name the caster who counters.")
    if not rival.spells:
        step.refuse("unknown-spell", f"{rival} knows no spell, and only a caster can counter one.")
    paid = reacting.react(step, rival, "counters with Sorcery")
    step.revise(frame.but(efforts=(frame.efforts[0], frame.countered_by(state, rival).but(paid=paid)), countered=True))


@RULES.command("consequences", label="For consequences", answers=True, players=True)
def consequences(step: Step) -> None:
    """Cast the open spell for consequences: it works whatever is rolled, with a Complication for each success short.
    Its spends are then named before the roll, and add to the difficulty."""
    frame = _open_cast(step, "Casting for consequences")
    caster = frame.actor(step.state)
    step.on_behalf(caster)
    if not (step.seat.gm or casting.CONSEQUENCES.of(step.state)):
        raise Refusal("not-yours", "Casting for consequences is for the GM to allow.")
    if frame.efforts[0].leader.given:
        step.refuse("too-late", "Casting for consequences comes before the roll. `undo` takes the dice back.")
    step.say(f"{caster} casts for consequences.", "action")
    step.revise(frame.but(efforts=(frame.efforts[0].but(assured=True),), countered=False))


_ANYONE = Each("who", among=lambda context: (who for who in context.state.present() if isinstance(who, Person)))


@RULES.command(
    "learn",
    _ANYONE,
    Pick("spell", offers=lambda context: context.shelf.entries(spell_lists.COLLECTION)),
    label="Teach a spell",
    group="Rulings",
    aside=True,
)
def learn(step: Step, who: Combatant, spell: str) -> None:
    """Teach someone a spell from the library."""
    who = as_kind(who, Person)
    if any(fold(each.name) == fold(spell) for each in who.spells):
        raise Refusal("no-change", f"{who} knows {spell} already.")
    step.update(who, spells=(*who.spells, spell_lists.named(spell, step.shelf)))
    step.say(f"{who} now knows {spell}.", "ruling" if who.hero else "secret")


def _spells_of(context: Context) -> list[str]:
    who = context.args["who"]
    return [spell.name for spell in who.spells] if isinstance(who, Person) else []


@RULES.command(
    "forget",
    Each("who", among=lambda context: (who for who in context.state.present() if _forms(who))),
    Pick("spell", offers=_spells_of),
    label="Take a spell away",
    group="Rulings",
    aside=True,
)
def forget(step: Step, who: Person, spell: str) -> None:
    """Take a spell off someone's sheet."""
    step.update(who, spells=tuple(each for each in who.spells if each.name != spell))
    step.say(f"{who} no longer knows {spell}.", "ruling" if who.hero else "secret")
