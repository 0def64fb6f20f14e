"""One ruling for a whole side, kind or tag."""

from collections.abc import Iterable
from functools import partial

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Vocabulary, find
from encounter_tui.engine.names import exactly, fold
from encounter_tui.engine.params import Context, Pick, Text, Who
from encounter_tui.engine.play import run_line
from encounter_tui.engine.step import TABLE, Step
from encounter_tui.engine.system import Chapter
from encounter_tui.procedures.facts import SIDES, labels, members

RULES = Chapter()


def _groups(context: Context) -> Iterable[str]:
    people = context.state.present()
    words = (*SIDES, *(word for who in people for word in labels(who)[1:]))
    return {fold(word): word for word in words if word}.values()


def _rulings(context: Context) -> Iterable[tuple[str, str]]:
    for command in context.system.commands.values():
        first, *rest = command.params or (None,)
        if command.group == "Rulings" and isinstance(first, Who) and all(param.optional for param in rest):
            yield command.name, command.help


def around_name(system: Vocabulary, text: str) -> tuple[str, str]:
    """What goes before a name and after it, in a command that takes one first."""
    command, words, forced = find(system, text)
    if not (command.params and isinstance(command.params[0], Who)):
        raise Refusal("not-for-each", f"`each` needs a command that takes a combatant first, unlike {command.usage}.")
    return f"{'force ' * forced}{command.name}", "".join(word.raw for word in words)


def _lines(step: Step, group: str, command: str) -> dict[str, str]:
    """The command for each of the group, by their ids."""
    before, after = around_name(step.system, command)
    if not (people := members(step.state, group)):
        everyone = (*step.state.combatants.values(), *step.state.roster.values())
        known = (*SIDES, *step.system.conditions, *(word for who in everyone for word in labels(who)))
        exactly(group, known, "side, kind, tag or condition")
        raise Refusal("no-change", f'Nobody here goes by "{group}".')
    return {who.id: f"{'force ' * step.forced}{before} {who.ref}{after}" for who in people}


_PARAMS = (
    Pick("group", open=True, offers=_groups),
    Text("command", label="a command, without the name", offers=_rulings),
)


@RULES.command("each", *_PARAMS, label="A ruling for each", group="Rulings", aside=True)
def each(step: Step, group: str, command: str) -> None:
    """Give a command for everyone of a side, kind, tag or condition: `each heroes place Yard`.
    Those for whom it is refused are passed over."""
    lines = _lines(step, group, command).values()
    step.goes_round(f"{group} {command}", len(lines))
    refusals = [step.attempt(partial(run_line, line=line)) for line in lines]
    if all(refusals) and (first := refusals[0]):
        raise Refusal("no-change", f"That changes nothing for any of them. {first.message}")


@RULES.command("one-of", *_PARAMS, label="A ruling for one at random", group="Rulings", aside=True)
def one_of(step: Step, group: str, command: str) -> None:
    """Give a command for one of a side, kind, tag or condition, picked at random from those who stand."""
    lines = [line for id, line in _lines(step, group, command).items() if step.state.combatants[id].able]
    if not lines:
        raise Refusal("no-change", f'Nobody who goes by "{group}" is standing.')
    run_line(step, lines[step.roll(f"{TABLE}:one-of", 1, len(lines))[0] - 1])
