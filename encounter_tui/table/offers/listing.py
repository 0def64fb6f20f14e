"""Where a pick list starts, and whether it need be shown at all."""

from collections.abc import Sequence
from contextlib import suppress

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Command, find, parse
from encounter_tui.engine.guide import Guide, Prompt
from encounter_tui.engine.params import Context, Marks, Who
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.text import titled
from encounter_tui.engine.views.questions import Choice

_FOR_ONES_OWN = ("test", "luck", "idea", "revise")
"""In these a player is offered only their own heroes."""


def listing(guide: Guide, line: str) -> Prompt | None:
    """As `Guide.prompt`, with its `start` and whether it is `needless`."""
    prompt = guide.prompt(line)
    if not (prompt and prompt.choices):
        return prompt
    command, words, _ = find(guide.system, line)
    if command.name in _FOR_ONES_OWN and command.params[0].name == "who" and not (words or guide.seat.gm):
        prompt = prompt.but(choices=_own(guide, prompt.choices))
    prompt = prompt.but(choices=_as_printed(guide.system.terms, prompt.choices))
    first, *others = prompt.choices
    start = _start(guide, command, prompt.choices)
    shown = others or prompt.stem or first.blocked or start is None or _ends_a_turn(guide, first)
    if command.name == "turn" and not guide.seat.gm:  # why each of the others is not theirs to pick is no news
        names = _own_names(guide)
        open_to_them = tuple(each for each in prompt.choices if each.label in names or not each.blocked)
        prompt = prompt.but(choices=open_to_them or prompt.choices)
    return prompt.but(start=start, needless=not shown)


def _own_names(guide: Guide) -> set[str]:
    return {guide.seen.combatants[id].name for id in guide.seat.heroes(guide.seen)}


def _as_printed(terms: Sequence[str], choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
    """`ranged-weapons` as Ranged Weapons, unless the list has other bare keys, which would then look amiss."""
    if any(choice.label.islower() and choice.label not in terms for choice in choices):
        return choices
    return tuple(choice.but(label=titled(choice.label)) if choice.label in terms else choice for choice in choices)


def _own(guide: Guide, choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
    names = _own_names(guide)
    if own := tuple(choice for choice in choices if choice.label in names):
        return own
    raise Refusal("not-yours", "This seat has no hero who can do that now.")


def _start(guide: Guide, command: Command, choices: tuple[Choice, ...]) -> int | None:
    """Never on a friend who would be struck. In a list of whom a ruling or a test is for, on whoever is acting."""
    if _on_a_friend(guide, choices[0]) is not None:
        return next((at for at, choice in enumerate(choices) if not _on_a_friend(guide, choice)), None)
    if (who := guide.seen.acting) is None or command.settles or command.answers:
        return 0
    at = next((at for at, choice in enumerate(choices) if choice.label == who.name and not choice.blocked), 0)
    named_already = choices[at].line.count(who.ref) > 1
    return 0 if not at or named_already or _ends_a_turn(guide, choices[at]) else at


def _on_a_friend(guide: Guide, choice: Choice) -> bool | None:
    """None if it is no attack."""
    context = Context(guide.system, guide.seen, guide.shelf)
    with suppress(Refusal):
        for param in parse(choice.line, context, partial=True).command.params:
            if isinstance(param, Who) and param.among and isinstance(who := context.args.get(param.name), Combatant):
                marks = param.among(context)
                if isinstance(marks, Marks):
                    return who.side == marks.side
    return None


def _ends_a_turn(guide: Guide, choice: Choice) -> bool:
    before = guide.state
    try:
        after = guide.tried(choice.line).state
    except Refusal:
        return False
    return before.turn is not None and (after.turn, after.round) != (before.turn, before.round)
