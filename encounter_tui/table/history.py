"""Recording a step, undo and redo. The caller holds the write lock."""

from collections.abc import Mapping, Sequence

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import find
from encounter_tui.engine.core.no_gm.chair import Trove, no_gm
from encounter_tui.engine.edges.plain import to_plain
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import gm_only, listed
from encounter_tui.store.rows import OPENING
from encounter_tui.store.save import Entry, Move, Save, Saved


def record(save: Save, before: State, step: Step, line: str, batch: int = 0, *, read: Mapping[str, object]) -> None:
    """Saves a step, as part of the action that was open or as the start of its own."""
    same_action = before.stack and step.state.actions == before.actions and not find(step.system, line)[0].settles
    latest = save.standing(most=2) if same_action else []
    dice = tuple(step.rolls) if step.dice_fell else None
    move = Move(command=line.strip(), seat=step.seat, dice=dice, read=save.shelve(read))
    save.append(move, to_plain(step.state), step.entries, action=latest[-1].action if latest else 0, batch=batch)
    save.states.keep(save.plain, step.state)


def _run(save: Save, start: int, direction: int, whole: bool) -> list[Saved]:
    """The steps from `start` on that go together: one batch, or one action."""
    run: list[Saved] = []
    while start > OPENING and (saved := save.step(start)):
        if run and saved.batch != run[-1].batch and not (whole and saved.action == run[-1].action):
            break
        run.append(saved)
        start += direction
    return run


def abridged(command: str) -> str:
    """One that holds a stat block would fill the screen."""
    return command if len(command) <= 200 else f"{command[:50]}…"


def _named(run: list[Saved]) -> str:
    if any(not saved.move.command for saved in run):
        return "a correction"
    ordered = sorted(run, key=lambda saved: saved.number)
    return listed((f"`{abridged(saved.move.command)}`" for saved in ordered), most=4)


def undo(save: Save, seat: Seat, *, whole: bool) -> str:
    run = _run(save, save.head, -1, whole)
    if not run:
        raise Refusal("nothing-to-undo", "There is nothing to undo.")
    now, start = save.state_of(save.plain), run[-1].number
    alone = no_gm(now)
    whose = "the host" if alone else "the GM"
    # The app's steps go with the command that set them off.
    if not seat.in_charge and any(saved.move.seat.name != seat.name for saved in (run[-1:] if alone else run)):
        raise Refusal("not-yours", f"You can undo only your own latest step. Ask {whose}.")
    if not seat.in_charge and any(saved.move.dice is not None for saved in run):
        raise Refusal("not-yours", f"Only {whose} can undo a roll.")
    then = save.state_of(save.plain_at(start - 1))
    if alone and not no_gm(then):
        raise Refusal("nothing-to-undo", "There is nothing to undo since the app took the GM's place.")
    # A player's own note is no secret.
    told = [] if run[-1].move.command.startswith("note ") else save.entries(gm=False, since=start)
    shown = no_gm(then) and (not alone or _uncovers(then, now, told))
    save.move_to(start - 1)
    if shown or not seat.in_charge:
        from encounter_tui.store import talk  # not needed for the first paint

        # What they saw by it cannot be taken back, so it is told.
        if shown:
            talk.keep(save, "peek", seat.but(role="player"), None, "")
        else:
            talk.keep(save, "undo", seat, talk.Party(name="", role="gm"), _named(run))
    return f"Undid {gm_only(_named(run), 'the last step')}."


def _uncovers(then: State, now: State, told: Sequence[Entry]) -> bool:
    """Whether the players have been shown a scene, a passage, a person or a thing that they did not know of."""
    troves = (part for part in then.parts.values() if isinstance(part, Trove))
    known = {who.id for who in then.present() if not who.hidden}
    return (
        any(entry.kind in ("scene", "note") for entry in told)
        or any(who.id not in known and not who.hidden for who in now.present())
        or any(part.unturned() > now.part(type(part)).unturned() for part in troves)
    )


def redo(save: Save, *, whole: bool) -> str:
    run = _run(save, save.head + 1, 1, whole)
    if not run:
        raise Refusal("nothing-to-redo", "There is nothing to redo.")
    save.move_to(run[-1].number)
    return f"Redid {gm_only(_named(run), 'the next step')}."
