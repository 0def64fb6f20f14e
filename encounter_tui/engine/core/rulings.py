"""The GM's rulings on those already in the scene."""

from collections.abc import Iterable, Sequence
from typing import Any

from encounter_tui.engine import conditions, turns, zones
from encounter_tui.engine.base.change import signed
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Traits
from encounter_tui.engine.conform import as_table, conformed
from encounter_tui.engine.core import endings
from encounter_tui.engine.core.arguments import Each
from encounter_tui.engine.dice.expressions import has_dice
from encounter_tui.engine.edges.events import Placed, Relieved, Revealed
from encounter_tui.engine.names import begins, fold_key, match_name, slip
from encounter_tui.engine.params import Change, Context, Number, Pick, Text, Where, Word
from encounter_tui.engine.secrets import Screen
from encounter_tui.engine.specs import Option
from encounter_tui.engine.state import EARNINGS, Combatant, Condition, State
from encounter_tui.engine.step import Referee, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import gm_only, titled

RULES = Chapter()
RULING: Traits = {"group": "Rulings", "aside": True}
_WORDS = {"side": ("heroes", "foes", "neutral"), "rolls": ("app", "table"), "out": ("true", "false")}


def _fields(context: Context, who: Combatant) -> dict[str, object]:
    shared = {
        "side": who.side,
        "rolls": who.rolls,
        "out": who.out,
        "reactions": who.reactions,
        "morale": who.morale,
        **{name: getattr(who, name) for name in EARNINGS},
    }
    return {**context.system.stats(who), **shared}


def _shown(value: object) -> str:
    return "unknown" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


@RULES.command(
    "set",
    Each("who"),
    Pick(
        "field",
        open=True,
        offers=lambda c: [(name, _shown(now)) for name, now in _fields(c, c.args["who"]).items()],
    ),
    Text("value", label="a number, +N or -N", offers=lambda c: _WORDS.get(c.args.get("field", ""), ())),
    key="=",
    like=RULING,
)
def set_stat(step: Step, who: Combatant, field: str, value: str) -> None:
    """Set any stat, or move it with +N or -N, which may be dice. `vigor` is the present value, and +N stops at its
    maximum, `max-vigor`."""
    context = Context(step.system, step.state, step.shelf)
    before = _fields(context, who)
    # A weapon's damage is dice to keep, and not to roll.
    if has_dice(value, step.system.special_dice) and not _named(field, before).endswith("damage"):
        value = str(Change.rolled(value, step.figure(value, who)))
    value, at = signed(value), len(step.entries)
    if field == "out":
        turns.set_out(step, who, match_name(value, _WORDS[field], "setting") == "true")
    elif field in _WORDS:
        step.update(who, **{field: match_name(value, _WORDS[field], field)})
    elif field in ("reactions", "morale", *EARNINGS):
        step.update(who, **{field: max(0, Change.read(value).of(getattr(who, field)))})
    else:
        step.system.set_stat(step, who, field, value)
    after = _fields(context, step.fresh(who))
    name = _named(field, after)
    change = f"{_shown(before.get(name))} → {_shown(after.get(name, value))}"
    label = " ".join(
        word.upper() if word.casefold() in ("xp", *step.system.abbreviations) else word for word in titled(name).split()
    )
    if (fault := _unwritable(step.system, step.state, step.fresh(who))) and not _unwritable(
        step.system, context.state, who
    ):
        raise Refusal("out-of-range", f"{who}'s {label} cannot be {_shown(after.get(name, value))}: {fault}")
    if (most := before.get(f"max-{name}")) not in (None, now := after.get(f"max-{name}")):
        change += f", which raises the maximum from {most} to {now}"
    step.entries.insert(at, ("ruling", f"{who}: {label} {who.private(change, 'changes')}."))


def _named(field: str, fields: Iterable[str]) -> str:
    exact = [name for name in fields if fold_key(name) == fold_key(field)]
    return next(iter(exact or [name for name in fields if begins(name, field)]), field)


def _unwritable(system: Referee, state: State, who: Combatant) -> str:
    """Why a file could not hold this combatant, if so. Whatever `set` takes, a party file must read back."""
    try:
        block = system.written(state, who).but(morale=who.morale, **{name: getattr(who, name) for name in EARNINGS})
        conformed(as_table(block), type(block))
    except Refusal as refusal:
        return refusal.message
    return ""


class _Kind(Pick):
    """A sign tells one kind from another, as in `pi-`, and a kind may be spelled out, as in `cutting`."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        word = signed(words[0].text).casefold()
        if kinds := [kind for kind in context.system.hurts if word.startswith(kind)]:
            return max(kinds, key=len), 1
        return super().read(words, context, last=last)


@RULES.command(
    "hurt",
    Each("who"),
    Number("amount", high=1000, dice=True, label="a number, or dice"),
    _Kind("kind", optional=True, ask=True, unsaid="Plain damage", offers=lambda context: context.system.hurts),
    key="H",
    like=RULING,
)
def hurt(step: Step, who: Combatant, amount: int, kind: str | None = None) -> None:
    """Deal damage, which goes through armor and may cause lasting harm as any blow does."""
    step.say(f"{who} is hurt for {amount}{f' ({kind})' if kind else ''}.", "ruling")
    step.system.hurt(step, who, amount, kind)


@RULES.command("place", Each("who"), Where("zone", or_who=True), key="P", like=RULING)
def place(step: Step, who: Combatant, zone: str | Combatant) -> None:
    """Put someone in a zone, in Reach of another or aboard a ship, at no cost."""
    step.say(f"{who} is placed {'in' if isinstance(zone, str) else zone.placing(who)} {zone}.", "ruling")
    if isinstance(zone, str):
        zones.enter(step, who, zone)
    else:
        if who.zone != zone.zone:
            zones.enter(step, who, zone.zone)
        zones.engage(step, who, zone)
    step.emit(Placed(who=step.fresh(who), near=None if isinstance(zone, str) else step.fresh(zone)))


def _conditions(context: Context) -> Iterable[str | tuple[str, str]]:
    return (*context.system.conditions, *((name, "made up") for name in context.state.part(conditions.MadeUp).names))


def _meet(step: Step, name: str) -> None:
    """A name that nobody has used may be a slip. If it is like no other, it goes on the list."""
    made_up = step.state.part(conditions.MadeUp)
    known = (*step.system.conditions, *made_up.names)
    if fold_key(name) in map(fold_key, known):
        return
    if meant := slip(name, known):
        hint = f'"{name}" is taken as a new condition, with no rules. If you meant "{meant}", `undo`.'
        # Of a list, it is said once, after the last.
        step.entries[:] = [entry for entry in step.entries if entry != ("secret", gm_only(hint))]
        step.say(hint, "secret")
    else:
        step.put(made_up.but(names=(*made_up.names, name)))


def _endings(context: Context) -> Iterable[str]:
    name = context.args["who"].ref
    return (
        f"until end of {name}",
        f"until start of {name}",
        "1 round",
        "2 rounds",
        "3 rounds",
        "for the scene",
    )


@RULES.command(
    "condition",
    Each("who"),
    Pick("name", open=True, offers=_conditions),
    Text(
        "terms",
        optional=True,
        ask=True,
        unsaid="Until it is cleared",
        label="a rating, an end, or both",
        offers=_endings,
    ),
    key="C",
    like=RULING,
)
def condition(step: Step, who: Combatant, name: str, terms: str = "") -> None:
    """Give any condition, with a rating and an end if need be: `2 for 3 rounds`, `1d4 rounds`,
    `until end of WHO`, `until start of WHO`, `until end of round`, `for the scene`. `off` lifts it."""
    if terms.casefold() == "off":
        lift(step, who, match_name(name, (each.name for each in who.conditions), "such condition"))
        return
    # "poison" must bring the rules of "poisoned", and not be taken for a made-up condition.
    meant = [known for known in step.system.conditions if len(name) > 3 and begins(known, name)]
    name = meant[0] if len(meant) == 1 else name
    made = endings.with_terms(step, Condition(name=name.casefold()), terms).but(secret=step.state.part(Screen).up)
    if not step.forced and (proof := step.system.immunity(step.state, who, made.name)):
        # No refusal, since a power or `each` must go on to the rest.
        mend = gm_only(" `force` gives it anyway.")
        step.say(f"{who} is immune to being {titled(made.name)} ({proof}).{mend}", "ruling")
        return
    at = len(step.entries)
    conditions.give(step, who, made)
    step.relabel(at, conditions.told_as(made, "ruling"))
    _meet(step, made.name)


@RULES.command(
    "lift",
    Each("who", among=lambda context: (who for who in context.state.present() if who.conditions)),
    Pick("condition", offers=lambda context: [each.name for each in context.args["who"].conditions]),
    key="L",
    label="Lift a condition",
    like=RULING,
)
def lift(step: Step, who: Combatant, condition: str) -> None:
    """Take a condition off."""
    conditions.use_up(step, who, condition)
    step.say(f"{who} is no longer {titled(condition)}.", conditions.told_as(who.condition(condition), "ruling"))
    step.emit(Relieved(who=step.fresh(who), condition=condition))


@RULES.command("hide", Each("who", among=lambda c: (who for who in c.state.present() if not who.hidden)), like=RULING)
def hide(step: Step, who: Combatant) -> None:
    """Keep someone from the players' view."""
    if who.hidden:
        raise Refusal("no-change", f"{who} is already hidden.")
    step.say(f"{step.update(who, hidden=True)} is hidden from the players.", "ruling")


@RULES.command(
    "reveal",
    Each("who", among=lambda c: (who for who in c.state.present() if who.hidden or who.alias)),
    key="V",
    like=RULING,
)
def reveal(step: Step, who: Combatant) -> None:
    """Show someone hidden to the players. For someone in view with an alias, give the true name."""
    if who.alias and not who.hidden:
        step.say(f"The true name of {who.alias} is {step.update(who, alias='')}.")
        return
    if not who.hidden:
        raise Refusal("no-change", f"{who} is not hidden.")
    who = step.update(who, hidden=False)
    step.say(f"{who} appears{f' in {who.zone}' if who.zone else ''}.")
    step.emit(Revealed(who=who))


def _settings(option: Option) -> Iterable[str]:
    return ("true", "false") if isinstance(option.default, bool) else option.values


@RULES.command(
    "option",
    Pick(
        "name",
        offers=lambda c: [(name, f"{_shown(o.of(c.state))}: {o.help}") for name, o in c.system.options.items()],
    ),
    Text("value", offers=lambda context: _settings(context.system.options[context.args["name"]])),
    like=RULING,
)
def option(step: Step, name: str, value: str) -> None:
    """Change one of the game's options."""
    setting = step.system.options[name].read(value.removeprefix("=").strip(' "'))
    step.change(options={**step.state.options, name: setting})
    step.say(f"Option {name} is now {_shown(setting)}.", "ruling")
