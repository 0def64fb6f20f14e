"""Spells that last: what they do each round, and how they end."""

from collections.abc import Iterator
from functools import partial

from encounter_tui.engine import conditions, turns, zones
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.edges.events import Afflicted, RoundEnded
from encounter_tui.engine.names import quoted
from encounter_tui.engine.params import Context, Number, Pick, Who
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.basic.combat.turn import acting, actor, take_turn
from encounter_tui.systems.basic.dice.rolling import make_way
from encounter_tui.systems.basic.figures import effects, wounds
from encounter_tui.systems.basic.figures.characters import Character, Influence, character, everyone
from encounter_tui.systems.basic.figures.effects import Areas, Touched
from encounter_tui.systems.basic.figures.spells import Spell
from encounter_tui.systems.basic.magic.casting import begin, run_unasked, ticks
from encounter_tui.systems.basic.magic.judging import People
from encounter_tui.systems.basic.magic.work import Work, touch_of

RULES = Chapter()


def _work_of(state: State, who: Character, influence: Influence, title: str, *stages: str) -> Work:
    name = influence.source or f"being {influence.effect.name}"
    caster = influence.caster if influence.caster in state.combatants else who.id
    spell = Spell(name=name, effect=influence.effect)
    return Work(
        title=title.replace("{spell}", name), spell=spell, caster=caster or who.id, target=who.id, stages=stages
    )


@RULES.on(Afflicted)
def _given_anew(step: Step, event: Afflicted) -> None:
    """A condition that comes back by a ruling does not bring an old spell with it."""
    who = character(step.state, event.who.id)
    if event.condition in who.influences:
        step.update(who, influences={name: each for name, each in who.influences.items() if name != event.condition})


@RULES.on(RoundEnded)
def _at_round_end(step: Step, _: RoundEnded) -> None:
    for who in [who for who in everyone(step.state) if who.conditions]:
        for influence, rating in who.under():
            if not step.fresh(who).dead:
                _suffer(step, step.fresh(who), influence, rating)
    if areas := step.state.part(Areas).areas:
        for name in (name for name, area in areas.items() if area.rounds == 1):
            step.say(f"{name} ends.")
        left = {name: area.but(rounds=area.rounds and area.rounds - 1) for name, area in areas.items()}
        step.put(Areas(areas={name: area for name, area in left.items() if area.rounds != 0}))


def _suffer(step: Step, who: Character, influence: Influence, rating: int | None) -> None:
    effect = influence.effect
    if effect.each_round and (effect.until_dead or not who.out):
        stages = ("avoid", "waste") if effect.unless else ("waste",)
        title = f"End of round {step.state.round}: {{spell}} on {{target}}"
        work = _work_of(step.state, who, influence, title, *stages)
        if effect.unless and who.rolls == "app":
            step.say(f"{work.heading(step.state)}.", "action")
        if (rest := run_unasked(step, work)).stages:
            step.later(partial(_ask, work=rest))
    if effect.kills_in and not step.fresh(who).dead:
        if (left := (rating or effect.kills_in) - 1) > 0:
            counted = (
                each.but(rating=left) if each.name == effect.name else each for each in step.fresh(who).conditions
            )
            step.update(who, conditions=tuple(counted))
            step.say(f"{who} is {effect.name}, with {count(left, 'round')} to live.")
        else:
            wounds.kill(step, who)


def _ask(step: Step, work: Work) -> None:
    step.book()  # or cancelling this would take back whatever led to it
    step.say(f"{work.heading(step.state)}.", "action")
    begin(step, work, brief=True)


# Wards


@RULES.on(Touched)
def _on_a_blow(step: Step, event: Touched) -> None:
    """A ward for one use is taken to be on the bearer's weapon."""
    for ward in effects.wards(step.fresh(event.bearer)).values():
        if ward.effect.ward and ward.effect.ward.once and event.other.evil is not False and not event.other.out:
            step.later(partial(_ask, work=touch_of(event.bearer, event.other, ward)))


def _borne(state: State) -> dict[str, tuple[Character, Influence]]:
    return {name: (who, ward) for who in everyone(state) for name, ward in effects.wards(who).items()}


def _likely_to_touch(context: Context) -> list[Character]:
    near = {bearer.zone for bearer, _ in _borne(context.state).values()}
    able = (who for who in everyone(context.state) if who.able)
    return sorted(able, key=lambda who: (who.hero, who.zone not in near, not who.evil))


@RULES.command(
    "touch",
    Who("who", among=_likely_to_touch),
    Pick("ward", after="with", optional=True, ask=True, unsaid="", offers=lambda context: _borne(context.state)),
    key="w",
    label="Ward touches",
    group="Magic",
    when=lambda state: None if _borne(state) else "Nobody bears a ward, such as the Symbol of Mitra.",
)
def touch(step: Step, who: Character, ward: str | None = None) -> None:
    """Say that someone touches a warded object, or comes near a holy symbol. It takes no turn."""
    borne = _borne(step.state)
    if ward is None and len(borne) > 1:
        raise Refusal(
            "ambiguous", f"There are several wards. Say which: touch {who.ref} with {quoted(next(iter(borne)))}"
        )
    bearer, influence = borne[ward or next(iter(borne))]
    make_way(step)
    work = touch_of(bearer, who, influence)
    step.say(f"{work.heading(step.state)}.", "action")
    begin(step, work)


# Bonds


def _free(state: State) -> str | None:
    return turns.needs_turn(state) or (None if acting(state).bonds else f"{state.acting} is not held.")


@RULES.command("struggle", key="s", when=_free, settles=True, players=True)
def struggle(step: Step) -> None:
    """Spend the turn trying to break the spell that holds you: STR against its caster's POW."""
    who = actor(step)
    if not (who.bonds and who.bonds.caster):
        raise Refusal("no-caster", f"No spell holds {who}. Use `resist` for the struggle, and `lift` if it succeeds.")
    take_turn(step, who)
    work = _work_of(step.state, who, who.bonds, "{target} struggles against {spell}", "strain", "escape", "backlash")
    step.say(f"{work.heading(step.state)}.", "action")
    begin(step, work)


# Areas


def _areas(context: Context) -> list[str]:
    return list(context.state.part(Areas).areas)


def _no_area(state: State) -> str | None:
    return None if state.part(Areas).areas else "No spell covers an area now. `lift` ends one on a person."


def _area_menu(context: Context) -> Iterator[Choice]:
    state = context.state
    for name, area in state.part(Areas).areas.items():
        people, stem = [who for who in everyone(state) if effects.is_inside(who, area)], f"area {quoted(name)}"
        form = ticks(state, f"Who is in {name}?", stem, tuple(who.id for who in people))
        yield Choice(label=name, line=" ".join((stem, *(who.ref for who in people))), form=form)


_AREA = Pick("spell", offers=_areas)


@RULES.command(
    "area", _AREA, People("people", optional=True), key="o", group="Magic", when=_no_area, menu=_area_menu, aside=True
)
def area(step: Step, spell: str, people: tuple[str, ...] = ()) -> None:
    """Name everyone who is now in a cloud or a darkness, or nobody."""
    step.say(f"The GM says who is in {spell}.", "ruling")
    effects.fill(step, step.state.part(Areas).areas[spell], [character(step.state, id) for id in people])


@RULES.command("dispel", _AREA, key="b", label="Blow away", group="Magic", when=_no_area, aside=True)
def dispel(step: Step, spell: str) -> None:
    """End a cloud or a darkness early."""
    areas = dict(step.state.part(Areas).areas)
    step.say(f"{spell} ends.", "ruling")
    effects.fill(step, areas.pop(spell), [])
    step.put(Areas(areas=areas))


# Days


def _fatal(who: Character) -> str | None:
    """The condition that would kill within any day, round by round."""
    brief = {each.name for each in who.conditions if each.until == "rounds"}
    lasting = (influence.effect for influence, _ in who.under() if influence.effect.name not in brief)
    return next((each.name for each in lasting if each.kills_in or (each.each_round and each.until_dead)), None)


@RULES.command("sunrise", Number("days", optional=True, low=1, high=1000, dice=True), group="Magic", settles=True)
def sunrise(step: Step, days: int = 1) -> None:
    """Let a day pass, or several. Poison kills, the summoned leave, and spells that last for days run down."""
    step.say("The sun rises." if days == 1 else f"{days} days pass.", "action")
    for who in everyone(step.state):
        if not who.dead and (cause := _fatal(who)):
            step.say(f"{who} is {cause}, and does not last the day.")
            wounds.kill(step, who)
        if (who := step.fresh(who)).dead:
            step.update(who, days_dead=who.days_dead + days)
        for influence, _ in who.under():
            name = influence.effect.name
            if influence.days and influence.days <= days:
                conditions.lift(step, who, name)
            elif influence.days:
                step.update(
                    who, influences={**step.fresh(who).influences, name: influence.but(days=influence.days - days)}
                )
        if who.until_sunrise:
            step.say(f"{who} is gone.")
            zones.disengage(step, who)
            step.update(who, removed=True)
    if step.state.acting and step.state.acting.removed:
        turns.finish(step)
