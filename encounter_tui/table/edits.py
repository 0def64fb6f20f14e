"""Noticing that a game's files have been edited, and taking the edits in as one step."""

from pathlib import Path

from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import Dice, SeededDice
from encounter_tui.engine.edges.plain import to_plain
from encounter_tui.engine.edges.seats import GM, Seat
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.engine.text import for_gm, listed, printable
from encounter_tui.store import editions, encounters
from encounter_tui.store.rows import Edition, Move
from encounter_tui.store.save import Save

COMMAND = "reread"


class Edits(Value):
    files: tuple[str, ...]
    """The names of those that changed."""
    changes: tuple[str, ...]
    trouble: str
    """Why they cannot be taken in, if they cannot."""
    mark: str
    """Tells this state of the files from any other."""

    @property
    def headline(self) -> str:
        return f"{listed(self.files, most=3)} {'has' if len(self.files) == 1 else 'have'} changed"

    def report(self, advice: str, *, gm: bool = True) -> str:
        """For standard error."""
        lines = (self.trouble.split("\n") if self.trouble else self.changes) if gm else ()
        ending = "The game goes on as it was saved." + ("" if self.trouble else f" {advice}")
        return "\n".join(
            (f"{self.headline} since this game last read its files.", *(f"  {line}" for line in lines), ending)
        )


def noticed(save: Save, system: System, shelf: Shelf) -> Edits | None:
    """Edits that matter to the game, and that the GM has not already chosen to go on without."""
    path = Path(save.source)
    if not (path.is_absolute() and (old := save.edition()) and path.is_file()):
        return None
    digests = editions.digests_of(path)
    if digests == old.files or (mark := editions.mark_of(digests)) == save.passed_over():
        return None
    files = tuple(Path(name).name for name in digests if digests[name] != old.files.get(name))
    files = files or tuple(Path(name).name for name in old.files if name not in digests)
    try:
        _, changes = _taken(save, system, shelf, old, editions.edition_of(encounters.load(path), digests))
    except Refusal as refusal:
        return Edits(files, (), for_gm(refusal.message), mark)
    return Edits(files, tuple(map(printable, changes)), "", mark) if changes else None


def reread(save: Save, system: System, shelf: Shelf, seat: Seat) -> Step:
    """The caller holds the write lock."""
    if seat.remote:
        raise Refusal("no-files", "The files can be read again only at the machine that has them.")
    path, old = Path(save.source), save.edition()
    if not old:
        why = "It was begun from a bundled encounter, from no file, or by a version that kept no record of its files."
        raise Refusal("no-files", f"This game has no files to read again. {why}")
    digests = editions.digests_of(path)
    return take(save, system, shelf, editions.edition_of(encounters.load(path), digests), seat)


def take(
    save: Save, system: System, shelf: Shelf, new: Edition, seat: Seat = GM, dice: Dice | None = None, batch: int = 0
) -> Step:
    """Saves the step with all that it read, so that a correction can play it again whatever the files then hold."""
    step, changes = _taken(save, system, shelf, save.edition() or new, new, dice)
    if not changes:
        raise Refusal("no-change", "The files hold nothing that this game has not.")
    move = Move(command=COMMAND, seat=seat, dice=tuple(step.rolls) if step.dice_fell else None, edition=new)
    save.append(move, to_plain(step.state), step.entries, batch=batch)
    return step


def _taken(
    save: Save, system: System, shelf: Shelf, old: Edition, new: Edition, dice: Dice | None = None
) -> tuple[Step, list[str]]:
    from encounter_tui.procedures.editing.edits import take_in  # not needed for the first paint

    state = save.state_of(save.plain)
    step = Step(system, state, dice or SeededDice(), shelf=shelf, refundable=False)
    return step, take_in(step, system, editions.scene_in(old), editions.scene_in(new), first=state.scene == 1)
