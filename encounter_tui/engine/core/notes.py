"""Narration, secrets, and commands that only look."""

from encounter_tui.engine.params import Pick, Text, Who
from encounter_tui.engine.showing.board import sheet as sheet_of
from encounter_tui.engine.state import Combatant
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import Chapter

RULES = Chapter()


@RULES.command("note", Text("text"), key="N", group="Notes", players=True, aside=True)
def note(step: Step, text: str) -> None:
    """Add narration to the transcript."""
    step.vouched = True
    step.say(text, "note")


@RULES.command("secret", Text("text"), key="S", group="Notes", aside=True)
def secret(step: Step, text: str) -> None:
    """Add a note that only the GM can read."""
    step.say(text, "secret")


@RULES.command("why", key="W", group="Notes", looks=True)
def why(step: Step) -> None:
    """Itemise the last difficulty or damage, with its rules."""
    frame = step.state.frame
    for line in (frame and frame.why(step.state)) or step.state.why or ("Nothing has been worked out yet.",):
        step.say(line)


@RULES.command("sheet", Who("who"), group="Notes", players=True, looks=True)
def sheet(step: Step, who: Combatant) -> None:
    """Show all that is known of someone."""
    for section in sheet_of(step.state, who.id, gm=step.seat.gm):
        step.say(f"{section.title}: " + "; ".join(f"{label} {text}".strip() for label, text in section.lines))


@RULES.command("odds", group="Dice", looks=True, answers=True)
def odds(step: Step) -> None:
    """Show the exact chances of the roll now owed."""
    frame = step.state.frame
    for line in (frame and frame.odds(step.state)) or ("There are no odds to give now.",):
        step.say(line)


@RULES.command(
    "help",
    Pick("command", optional=True, offers=lambda context: context.system.commands),
    group="Notes",
    players=True,
    looks=True,
)
def help_(step: Step, command: str | None = None) -> None:
    """List the commands, or explain one."""
    for each in step.system.commands.values():
        if each.name == command or (command is None and (step.seat.gm or each.players)):
            step.say(f"{each.usage}: {each.help}")
