"""Going on where nobody has anything to decide. A screen asks for this, and a script does not."""

from collections.abc import Iterator, Sequence

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Command
from encounter_tui.engine.core import autoplay
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.guide import Guide
from encounter_tui.engine.play import perform
from encounter_tui.engine.secrets import veiled
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.engine.text import gm_only, listed
from encounter_tui.engine.views.questions import Choice, Lull
from encounter_tui.store.save import Save
from encounter_tui.store.saving.shelves import NotingShelf
from encounter_tui.table import history
from encounter_tui.table.awaiting import Awaiting

CONTINUE = "continue"


def foregone(system: System, state: State, *, watched: bool) -> Choice | None:
    """The choice that goes on from here, if nobody has anything to decide.

    While the game is `watched` by players, no secret may be the reason why it stops or goes on.
    """
    if autoplay.running(state):
        return Choice(label="Play on", line=autoplay.PLAY_ON, lull=Lull())
    if state.stack:
        choice = state.question().default
    elif state.acting and state.acting.hidden and not watched:
        return None  # the GM may want to reveal it first, and nobody sees the pause
    elif watched and state.acted and not state.turn and (line := system.foregone_turn(veiled(state))):
        return Choice(label="Next turn", line=line, lull=Lull())
    else:
        offered = (choice for chapter in system.chapters for offer in chapter.offers for choice in offer(state))
        choice = next((each for each in offered if each.lull), None)
    if not (choice and choice.lull) or (choice.lull.seated and not watched):
        return None
    return None if (choice.lull.telling if watched else choice.lull.unless) else choice


def go_on(save: Save, system: System, state: State, shelf: Shelf, seat: Seat, *, watched: bool) -> Iterator[Step]:
    """Takes and saves each foregone choice, in one batch with the latest step. The caller holds the write lock."""
    latest = save.step(save.head)
    batch, authority = latest.batch if latest else 0, seat.but(role="gm", plays=())
    for _ in range(limits.CHAINED_COMMANDS):
        if (choice := foregone(system, state, watched=watched)) is None:
            return
        noting = NotingShelf(shelf)
        try:
            step = perform(system, state, choice.line, seat=authority, shelf=noting)
        except Refusal:
            return
        if not (choice.ordered or choice.line == autoplay.PLAY_ON) and _asks_anew(state, step.state):
            return
        if choice.lull and choice.lull.unless:
            step.say(f"Passed over, so that players see no pause: {listed(choice.lull.unless)}.", "secret")
        history.record(save, state, step, choice.line, batch, read=noting.read)
        state = step.state
        yield step


def _asks_anew(before: State, after: State) -> bool:
    """Whether another action's question is now open, which an Enter meant for the old one would answer."""
    return bool(after.stack) and (after.actions, [*map(type, after.stack)]) != (
        before.actions,
        [*map(type, before.stack)],
    )


def short_of_players(guide: Guide, command: Command, connected: Sequence[Seat]) -> list[Step]:
    """If this command would take defaults past a question that waits for a player: the steps up to that question."""
    state, steps = guide.state, list[Step]()
    if not ((command.name == "done" or command.settles) and any(seat.role == "player" for seat in connected)):
        return []
    depth = 1 if command.settles else len(state.stack)
    while len(state.stack) >= depth and len(steps) < limits.CHAINED_COMMANDS:
        if steps and Awaiting(Guide(guide.system, state, guide.seat, guide.shelf), connected).ahead:
            return steps
        if command.settles and not state.stack[-1].rolled:
            break
        try:
            steps.append(perform(guide.system, state, CONTINUE, seat=guide.seat, shelf=guide.shelf))
        except Refusal:
            break
        state = steps[-1].state
    return []


def taken_back(save: Save, line: str) -> bool:
    """Whether this line has just been undone with all that followed from it. Given again, it stops there."""
    undone, followed = save.step(save.head + 1), save.step(save.head + 2)
    return bool(undone and followed and followed.batch == undone.number and undone.move.command == line.strip())


def went_on(save: Save) -> bool:
    """Whether the latest step was taken unasked. A correction's batch ends in a step with no command."""
    latest = save.step(save.head)
    return bool(latest and latest.batch != latest.number and latest.move.command)


def outcome(before: State, steps: Sequence[Step], command: Command) -> list[str]:
    """What a screen should keep in view: the results that no question stopped to show.

    Of a run of the tactics, these are only those that touch a hero.
    """
    after, unasked = steps[-1].state, len(steps) > 1 or command.name == autoplay.AUTO_FOES
    results = [text for step in steps for kind, text in step.entries if kind == "result" and unasked]
    heroes = [who.name for who in after.present() if who.hero]
    theirs = [text for text in results if any(name in text for name in heroes)]
    by_tactics = command.name == autoplay.AUTO_FOES or autoplay.running(before)
    return [*(theirs if by_tactics else [] if after.stack else results), *_struck_unseen(before, after)]


def _struck_unseen(before: State, after: State) -> list[str]:
    """A word for the GM, if one who is still hidden has just done something to an enemy in its turn."""
    who = after.combatants.get(before.turn or "")
    if not (who and who.hidden) or after.stack:
        return []
    touched = (each for each in before.present() if each.side != who.side and each != after.combatants.get(each.id))
    return [gm_only(f"{who.name} is still hidden from the players.")] if any(touched) else []
