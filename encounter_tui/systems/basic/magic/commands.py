"""Declaring a spell, and paying for it."""

from collections.abc import Iterator, Sequence
from typing import Any

from encounter_tui.engine import turns
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Attacked
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import fold_key, quoted
from encounter_tui.engine.params import Context, Number, Pick, Word, one_of
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.basic.combat.attacks import Target
from encounter_tui.systems.basic.combat.turn import acting, actor, check_free, close_in, likeliest, take_turn
from encounter_tui.systems.basic.figures.characters import Character, everyone
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.files import library
from encounter_tui.systems.basic.magic.casting import begin
from encounter_tui.systems.basic.magic.stages import ailment
from encounter_tui.systems.basic.magic.work import Work, stages_of

RULES = Chapter()
_MOST_LISTED = 30


def _spell(who: Character, name: str, shelf: Shelf) -> Spell:
    return next((each for each in who.spells if each.name == name), None) or library.look_up(shelf, Spell, name)


class SpellName(Pick):
    """The caster's own spells come first, so that `fire` is never ambiguous for one who knows a single fire."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        own = [spell.name for spell in acting(context.state).spells]
        every = {fold_key(name): name for name in (*library.entries(context.shelf, Spell), *own)}
        try:
            if fold_key("".join(word.text for word in words)) not in every:
                return Pick(self.name, offers=one_of(*own)).read(words, context, last=last)
        except Refusal as refusal:
            if refusal.code == "ambiguous":
                raise
        return Pick(self.name, offers=one_of(*every.values())).read(words, context, last=last)


class Points(Pick):
    """Any number may be given, but the list is there only where the cost varies."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return Number("Magic Points").read(words, context, last=last)


def _castable(context: Context) -> list[Spell]:
    who = acting(context.state)
    every = (library.look_up(context.shelf, Spell, name) for name in library.entries(context.shelf, Spell))
    return list(who.spells or every)


def _menu(context: Context) -> Iterator[Choice]:
    who = acting(context.state)
    unknown = "" if who.spells or who.sheetless else "Not known. "
    for spell in _castable(context):
        asks, detail = spell.aimed or len(spell.worthwhile) > 1, f"{unknown}{spell.price}. {spell.text}"
        choice = Choice(label=spell.name, line=f"cast {quoted(spell.name)}", detail=detail, asks=asks)
        # A line that asks for more is not tried, so the list must say this itself.
        short = next(_shortfalls(who, spell, spell.points[0]), None) if asks else None
        yield choice.but(blocked=short.message, forceable=True) if short else choice


def _chosen(context: Context) -> tuple[Character, Spell]:
    who = acting(context.state)
    return who, _spell(who, context.args.get("spell", ""), context.shelf)


def _targets(context: Context) -> list[Character]:
    who, spell = _chosen(context)
    people = likeliest(context.state, who, hostile=spell.hostile) if spell.aimed else []
    return [each for each in people if each.out] if spell.revives else people


def _points(context: Context) -> Iterator[tuple[str, str]]:
    who, spell = _chosen(context)
    most = min(spell.points[-1], _MOST_LISTED if who.mp is None else who.mp, _MOST_LISTED)
    target: Character = context.args.get("target", who)
    for points in range(spell.points[0], most + 1) if len(spell.worthwhile) > 1 else ():
        if not spell.heals or target.hp is None or target.max_hp is None:
            yield str(points), "MP"
            continue
        healed = min(target.hp + points * spell.heals, target.max_hp)
        yield str(points), "MP" + target.private(f": HP {target.hp} → {healed}")
        if healed == target.max_hp and target.hero:
            return


@RULES.command(
    "cast",
    SpellName("spell", offers=lambda context: [spell.name for spell in _castable(context)]),
    Target("target", after="on", optional=True, ask=True, among=_targets, unsaid=""),
    Points("points", after="for", optional=True, ask=True, offers=_points, label="Magic Points", unsaid=""),
    key="c",
    menu=_menu,
    when=turns.needs_turn,
    settles=True,
    players=True,
)
def cast(step: Step, spell: str, target: Character | None = None, points: int | None = None) -> None:
    """Cast a spell, for its fewest Magic Points unless more are named. It takes the turn, and needs no roll."""
    who = actor(step)
    known = _spell(who, spell, step.shelf)
    points = known.points[0] if points is None else points
    if known not in who.spells and (who.spells or not who.sheetless):
        step.refuse("unknown-spell", f"{who} does not know {known}. `learn` teaches a spell.")
    if points not in known.points:
        step.refuse("wrong-cost", f"{known} cannot be cast for {points} MP: it costs {known.price}.")
    check_free(step, who, "cast")
    for short in _shortfalls(who, known, points):
        step.refuse(short.code, short.message)
    if known.caster_only and target and target.id != who.id:
        step.refuse("bad-target", f"{known} works on its caster alone.")
    if known.aimed:
        _check_target(step, who, known, target)
    take_turn(step, who)
    on = " on {target}" if target and target.id != who.id else ""
    work = Work(
        title=f"{{caster}} casts {known}{on}",
        spell=known,
        caster=who.id,
        target=(target or who).id,
        points=points,
        stages=stages_of(known),
        chosen=_likely_inside(step.state, who, known, target),
    )
    step.say(f"{work.heading(step.state)}{_pay(step, who, known, points)}.", "action")
    if known.hostile and not known.resisted:
        step.emit(Attacked(who=who, weapon=known.name, hit=True))
    begin(step, work)


def _check_target(step: Step, who: Character, spell: Spell, target: Character | None) -> None:
    if target is None and (spell.hostile or spell.revives):
        raise Refusal("missing-argument", f"{spell} needs a target: cast {quoted(spell.name)} on TARGET")
    target = target or who
    if target.away:
        step.refuse("away", f"{target} is away. `back` returns them.")
    if spell.range == "touch":
        close_in(step, who, target, "touch")
    if spell.revives and not target.out:
        step.refuse("not-dead", f"{target} is alive, and {spell} is for the dead.")
    if spell.revives and target.dead and target.days_dead:
        days = count(target.days_dead, "day")
        step.refuse("bad-target", f"{target} has been dead for {days}, and {spell} must come within one.")
    if spell.heals and target.dead:
        step.refuse("dead", f"{target} is dead, and past healing.")
    if spell.cures and not ailment(target):
        step.refuse("nothing-to-cure", f"{target} has no poison or disease. `condition WHO poisoned 14` gives one.")


def _shortfalls(who: Character, spell: Spell, points: int) -> Iterator[Refusal]:
    """A refusal for each cost that cannot be met."""
    for name, cost, has in (("MP", points, who.mp), ("POW", spell.pow, who.characteristics.get("pow"))):
        if has is not None and cost > has:
            short = who.private(f"has {has}. `set {who.ref} {name.lower()} +{cost - has}` adds some", "has too few")
            yield Refusal(f"{name.lower()}-short", f"{spell} costs {cost} {name}, and {who} {short}.")


def _pay(step: Step, who: Character, spell: Spell, points: int) -> str:
    mp, power = who.mp, who.characteristics.get("pow")
    paid = []
    if points:
        who = step.update(who, mp=None if mp is None else max(0, mp - points))
        paid.append(f"{points} MP" + ("" if mp is None else who.private(f" ({mp} → {who.mp})")))
    if spell.pow:
        if power is not None:
            who = step.update(who, **who.rescored({"pow": max(0, power - spell.pow)}))
        paid.append(f"{spell.pow} POW" + ("" if power is None else who.private(f" ({power} → {who.score('pow')})")))
    return f", for {' and '.join(paid)}" if paid else ""


def _likely_inside(state: State, who: Character, spell: Spell, target: Character | None) -> tuple[str, ...]:
    others = [each for each in everyone(state) if each.able and each.id != who.id]
    if spell.detects_evil:
        return tuple(each.id for each in others if each.evil)
    if spell.area == "enemies" and not target:
        return tuple(each.id for each in others if each.side != who.side and each.zone == who.zone)
    return (target.id,) if spell.area and target else ()
