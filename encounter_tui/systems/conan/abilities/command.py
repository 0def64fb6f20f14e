"""The `ability` command, and the offers between actions."""

from collections.abc import Iterable, Sequence
from typing import Any

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.typed import APP_ONLY
from encounter_tui.engine.names import begins, fold
from encounter_tui.engine.params import Context, Pick, Text, Who, Word, split
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter
from encounter_tui.engine.text import count, listed
from encounter_tui.engine.views.questions import Choice
from encounter_tui.systems.conan.actions import targets
from encounter_tui.systems.conan.checks import choosing, offering
from encounter_tui.systems.conan.checks.offering import Use
from encounter_tui.systems.conan.checks.standing import Standing
from encounter_tui.systems.conan.figures import bearing
from encounter_tui.systems.conan.figures.people import Person
from encounter_tui.systems.conan.sheet import describing
from encounter_tui.systems.conan.sheet.abilities import Ability
from encounter_tui.systems.conan.sheet.modifiers import AGAINST_A_BLOW, DEEDS

RULES = Chapter()


def _ends_the_name(keyword: str, words: Sequence[Word], context: Context) -> bool:
    """`ability blood on steel` names no target."""
    return fold(context.args.get("name", "")).endswith(fold(" ".join((keyword, *(word.text for word in words)))))


class _Someone(Who):
    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return (
            (None, len(words))
            if _ends_the_name(self.after, words, context)
            else super().read(words, context, last=last)
        )


class _Faces(Text):
    def asked(self, context: Context) -> str:
        old = [word.text for word in split(context.args.get("terms", "")) if word.text.isdecimal()]
        wanted = f"{count(len(old), 'new face')}, in place of {listed(old, most=len(old))}"
        return f"{wanted}, for {context.args.get('name')}" if old else self.label

    def needless(self, context: Context) -> bool:
        named = (each for _, each in _held(context.state) if each.name == context.args.get("name"))
        rerolls = any(row.reroll or row.reroll_damage for each in named for row in each.rows)
        return not rerolls or bool(context.state.options.get(APP_ONLY))

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        return (
            ("", len(words)) if _ends_the_name(self.after, words, context) else super().read(words, context, last=last)
        )


class _Known(Pick):
    """An ability's name. Those that fit the moment come first, so that a few letters are enough."""

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        fitting = {use.ability.name for use in offering.uses(context.state)}
        try:
            return super().read(words, context, last=last)
        except Refusal as refusal:
            if refusal.code == "ambiguous" and len(meant := [n for n in fitting if begins(n, words[0].text)]) == 1:
                return meant[0], 1
            raise


def _held(state: State) -> list[tuple[Person, Ability]]:
    """Heroes' come first, so that a refusal names no foe. What players have of a foe's is nameless."""
    people = sorted((who for who in state.present() if isinstance(who, Person)), key=lambda who: not who.hero)
    return [(who, each) for who in people for each in who.every_ability if each.name]


def _names(context: Context) -> Iterable[tuple[str, str]]:
    return {each.name: describing.describe(each) for _, each in reversed(_held(context.state))}.items()


def _menu(context: Context) -> Iterable[Choice]:
    return (choosing.choice(context.state, use) for use in offering.uses(context.state))


def _targets(context: Context) -> Iterable[Combatant]:
    uses = (use for use in offering.uses(context.state) if use.ability.name == context.args["name"])
    return targets.marks(context) if any(choosing.needs_target(use.row, use) for use in uses) else ()


def _nobody(state: State) -> str | None:
    return None if _held(state) else "Nobody here has an ability."


@RULES.command(
    "ability",
    _Known("name", noun="ability", offers=_names),
    Text("terms", optional=True),
    _Someone("who", after="for", optional=True),
    _Faces("new", after="to", optional=True, ask=True, unsaid="The app rolls", label="the new faces"),
    _Someone("target", after="on", optional=True, ask=True, unsaid="", among=_targets),
    group="Spends",
    menu=_menu,
    when=_nobody,
    players=True,
)
def ability(
    step: Step, name: str, terms: str = "", who: Combatant | None = None, new: str = "", target: Combatant | None = None
) -> None:
    """Use a talent or a special ability that is on offer. A reroll names its dice: `ability agile 17 to 2`. One
    with several parts may name the part."""
    from encounter_tui.systems.conan.abilities import taking  # not needed for the first paint

    if who:
        step.on_behalf(who)
    holders = [(each, held) for each, held in _held(step.state) if held.name == name and (not who or each.id == who.id)]
    if not holders:
        raise Refusal("unknown-name", f"{who} has no ability {name}.")
    # A player learns nothing of an ability that is not theirs.
    holders = [pair for pair in holders if step.seat.speaks_for(step.state, pair[0])] or holders
    step.on_behalf(holders[0][0])
    frame = step.state.frame
    if frame and frame.rolled and not _fitting(step.state, holders) and _comes_after(holders):
        step.settle()
    uses, terms = _of_part(_fitting(step.state, holders), terms)
    use = _best(step.state, uses, terms) if uses else _overruled(step, *holders[0])
    taking.take(step, use, terms, new, target)


def _fitting(state: State, holders: list[tuple[Person, Ability]]) -> list[Use]:
    wanted = {(who.id, ability.name) for who, ability in holders}
    return [use for use in offering.uses(state) if (use.bearer.id, use.ability.name) in wanted]


def _comes_after(holders: list[tuple[Person, Ability]]) -> bool:
    """Like any action, it first finishes one that is rolled."""
    return any(row.then or {"turn", "parried"} & set(row.on) for _, ability in holders for row in ability.rows)


def _of_part(uses: list[Use], terms: str) -> tuple[list[Use], str]:
    """Those of the part that the terms begin by naming, and the rest of the terms."""
    words = split(terms)
    for taken in range(len(words), 0, -1):
        typed = " ".join(word.text for word in words[:taken])
        if named := [use for use in uses if use.label and begins(use.label, typed)]:
            return named, "".join(word.raw for word in words[taken:]).strip()
    return uses, terms


def _best(state: State, uses: list[Use], terms: str) -> Use:
    """Of several that have the name, one that can be taken now, and whose dice show the faces named."""
    frame = state.frame
    if len(uses) == 1 or not isinstance(frame, Standing):
        return uses[0]

    def shows(use: Use) -> bool:
        hands = [frame.efforts[use.at].hands[at] for at in offering.hands_of(frame, use)] if use.row.reroll else []
        return bool(terms) and terms.split()[0] in [str(face) for hand in hands for face in hand.faces or ()]

    def fitness(use: Use) -> tuple[bool, ...]:
        timely = not (offering.used_up(frame, use) or offering.untimely(frame, use))
        return timely, shows(use), choosing.worth_a_key(state, frame, use)

    return max(uses, key=fitness)


def _overruled(step: Step, who: Person, ability: Ability) -> Use:
    """Says why it does not fit. Under `force`, its first part bears on whatever its bearer has a part in."""
    state, frame = step.state, step.state.frame
    by_itself = bool(ability.rows) and all(row.automatic for row in ability.rows)
    about = describing.describe(ability)
    step.refuse("not-now", f"{ability.name} {'applies by itself' if by_itself else 'does not fit now'}. {about}")
    if not ability.rows:
        raise Refusal("no-change", f"{ability.name} has nothing to apply.")
    use = Use.of(who, ability, 0, who, "turn")
    if use.row.then or "turn" in use.row.on:
        return use
    if not isinstance(frame, Standing):
        if not (use.row.given & DEEDS or use.row.text):
            raise Refusal("not-testing", f"{ability.name} needs an open test or blow to bear on.")
        return use
    at, warding = frame.effort_of(who), use.row.given & AGAINST_A_BLOW or "hit" in use.row.on
    if at is not None and not warding and "attacked" not in use.row.on:
        occasion, place = frame.efforts[at].occasion, use.but(place="effort", at=at)
    elif frame.blow and frame.blow.target == who.id:
        occasion, place = frame.blow.occasion, use.but(place="hit")
    elif frame.efforts and frame.efforts[0].other == who.id:
        occasion, place = frame.efforts[0].as_attacked, use.but(place="attacked")
    else:
        raise Refusal("not-testing", f"{who} has no part in this action.")
    if use.row in bearing.applying(state, who, occasion):
        raise Refusal("no-change", f"{ability.name} is counted already.")
    return place


RULES.offer(choosing.choices)
