"""Mending an old mistake. The later commands are played again with their own dice, targets and library."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import find, parse, split
from encounter_tui.engine.dice.faces import Faces, RecordedDice, Roll
from encounter_tui.engine.edges.plain import to_plain
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import begins, quoted
from encounter_tui.engine.params import Context, Where
from encounter_tui.engine.play import perform
from encounter_tui.engine.secrets import seen_by
from encounter_tui.engine.state import Combatant, State
from encounter_tui.engine.system import System
from encounter_tui.engine.text import count, gm_only
from encounter_tui.store.rows import OPENING
from encounter_tui.store.save import Move, Save, Saved
from encounter_tui.store.saving.shelves import KeptShelf, NotingShelf
from encounter_tui.table import edits, history

_WORDS_IN_A_NAME = 8
Target = Combatant | str
"""Someone, or a zone."""


def correct(save: Save, system: System, shelf: Shelf, seat: Seat, number: int, text: str) -> str:
    """Winds back to before a step, and plays on from the new command. The caller holds the write lock."""
    old = save.standing(since=max(number, OPENING + 1))
    if not old or old[0].number != number:
        raise Refusal("no-such-step", f"There is no command {number}. `history` lists them with their numbers.")
    replay = _Replay(save, system, shelf, seat, old)
    with save.as_of(old[0].move):
        replay.instead(old[0], () if text.casefold() == "nothing" else text.split(" ; "))
    said = f"Corrected `{old[0].move.command}` to `{text}`."
    for at, saved in enumerate(old[1:], 1):
        try:
            with save.as_of(saved.move):
                replay.again(saved)
        except Refusal as refusal:
            if refusal.code in ("cannot-save", "save-busy", "damaged-save", "newer-save"):
                raise
            said += f" Play stops at `{saved.move.command}`, which no longer fits: {refusal.message}"
            said += f" {count(len(old) - at, 'command')} dropped; `undo` takes the whole correction back."
            break
    said = gm_only(said, "The GM corrected an earlier step.")
    ending = to_plain(replay.state.but(rolls=replay.counts()))
    save.append(Move(command="", seat=seat), ending, [("ruling", said)], batch=replay.batch)
    return said


class _Replay:
    """Winds the save back to before the first of the `old` steps. All that it then saves is one batch."""

    def __init__(self, save: Save, system: System, shelf: Shelf, seat: Seat, old: Sequence[Saved]) -> None:
        self._save, self._system, self._shelf, self._seat = save, system, shelf, seat
        self.batch = save.head + 1
        start = old[0].number - 1
        plain = save.plain_at(start)
        self._made: dict[tuple[int, str], int] = {}
        """How many rolls each roller had made in each scene. Seeded dice up to there have been seen."""
        for _, each in save.plains(plain, start, save.head):
            for roller, made in each.get("rolls", {}).items():
                self._made[each["scene"], roller] = max(made, self._made.get((each["scene"], roller), 0))
        self._reused: set[str] = set()
        self._past = save.plains(plain, start, save.head)
        self._at = next(self._past)
        save.append(Move(command="", seat=seat), plain, (), strikes=start + 1)
        self.state = save.state_of(plain)
        self._ids = {id: id for id in self.state.combatants}
        """Who each was, and who they are now. Ids and numbers go by the order of arrival, which may have changed."""

    def instead(self, saved: Saved, lines: Sequence[str]) -> None:
        """The new commands get the old one's dice. Being new, they read the shelf as it is."""
        was, after, before = self._then(saved.number - 1), self._then(saved.number), self.state
        dice = self._dice(saved.move, was, after)
        for line in lines:
            self._play(line, self._seat, self._shelf, dice)
        self._meet(was, after, before, same_command=False)

    def again(self, saved: Saved) -> None:
        was, after, before = self._then(saved.number - 1), self._then(saved.number), self.state
        move = saved.move
        dice, shelf = self._dice(move, was, after), KeptShelf(self._shelf, move.read or {}, self._save.shelved)
        if move.edition:
            self.state = edits.take(self._save, self._system, shelf, move.edition, move.seat, dice, self.batch).state
        else:
            self._play(self._aimed(move, was, shelf), move.seat, shelf, dice)
        self._meet(was, after, before, same_command=True)

    def counts(self) -> dict[str, int]:
        """The counts of rolls to go on with: past every die that was seen and still stands."""
        rolls, scene = self.state.rolls, self.state.scene
        seen = {roller: self._made.get((scene, roller), 0) for roller in sorted(self._reused)}
        return {**rolls, **{roller: made for roller, made in seen.items() if made > rolls.get(roller, 0)}}

    def _then(self, number: int) -> State:
        while self._at[0] < number:
            self._at = next(self._past)
        return self._save.state_of(self._at[1])

    def _play(self, line: str, seat: Seat, shelf: Shelf, dice: "_Dice") -> None:
        noting = NotingShelf(shelf)
        step = perform(self._system, self.state, line, seat=seat, shelf=noting, dice=dice)
        if find(self._system, line)[0].looks:
            raise Refusal("not-a-rule", f"`{line}` only looks, so it cannot stand in for a command.")
        history.record(self._save, self.state, step, line, self.batch, read=noting.read)
        self._reused |= {dice.rollers[roll.roller] for roll in step.rolls if roll.roller in dice.rollers}
        self.state = step.state

    # Who is who

    def _meet(self, was: State, after: State, before: State, *, same_command: bool) -> None:
        """Pairs those who arrived in the old step, from `was` to `after`, with those who have since `before`."""
        if was.scene != after.scene or before.scene != self.state.scene:
            self._ids = {}  # those of a new scene go by name
            return
        came = [who for id, who in after.combatants.items() if id not in was.combatants]
        come = [who for id, who in self.state.combatants.items() if id not in before.combatants]
        for old in list(came):
            alike = (new for new in come if (new.stock == old.stock if same_command else new.name == old.name))
            if new := next(alike, None):
                self._ids[old.id] = new.id
                came.remove(old)
                come.remove(new)
        if not same_command and len(came) == len(come):
            self._ids |= {old.id: new.id for old, new in zip(came, come, strict=True)}

    def _now(self, old: Combatant) -> Combatant | None:
        if old.id not in self._ids:
            taken = set(self._ids.values())
            namesakes = (id for id, who in self.state.combatants.items() if who.name == old.name and id not in taken)
            if (id := next(namesakes, None)) is None:
                return None
            self._ids[old.id] = id
        return self.state.combatants.get(self._ids[old.id])

    def _dice(self, move: Move, was: State, after: State) -> "_Dice":
        def roller(id: str) -> str:
            if was.scene != after.scene or id not in after.combatants:
                return id
            if id in was.combatants:
                return now.id if (now := self._now(was.combatants[id])) else ""
            return f"c{list(after.combatants).index(id) + 1 - len(was.combatants) + len(self.state.combatants)}"

        rolls = move.dice or ()
        ids = {roll.roller: roller(roll.roller) for roll in rolls}
        theirs = [roll.but(roller=ids[roll.roller]) for roll in rolls]
        return _Dice(theirs, {new: old for old, new in ids.items()}, self._made, self.batch)

    # Keeping a command's targets

    def _targets(self, line: str, state: State, seat: Seat, shelf: Shelf) -> list[Target] | None:
        with suppress(Refusal):
            call = parse(line, Context(self._system, seen_by(seat, state), shelf))
            args = ((param, call.args.get(param.name)) for param in call.command.params)
            return [each for param, arg in args for each in _named_in(arg, zones=isinstance(param, Where))]
        return None

    def _aimed(self, move: Move, was: State, shelf: Shelf) -> str:
        """The command, with any name spelled out that would now pick another."""
        line, seat = move.command, move.seat
        if not (meant := self._targets(line, was, seat, shelf)):
            return line
        now = [each if isinstance(each, str) else self._now(was.combatants.get(each.id, each)) for each in meant]
        pairs = [(old, new) for old, new in zip(meant, now, strict=True) if new is not None]
        if (found := self._targets(line, self.state, seat, shelf)) is not None and _keys(found) == _keys(now):
            return line
        words = [word.raw for word in split(line)]
        mended, free = list(words), set(range(1, len(words)))
        for old, new in pairs:
            for start, end in _spans(line, _name(old)):
                spelled = "".join((*words[:start], f" {quoted(_name(old))}", *words[end:]))
                if free >= set(range(start, end)) and self._targets(spelled, was, seat, shelf) == meant:
                    mended[start:end] = [f" {quoted(_name(new))}", *[""] * (end - start - 1)]
                    free -= set(range(start, end))
                    break
        if _keys(self._targets("".join(mended), self.state, seat, shelf) or ()) == _keys(now):
            return "".join(mended)
        if found is None:
            return line  # its own refusal says best what is wrong
        lost = next((old for old, new in zip(meant, _keys(now), strict=True) if new not in _keys(found)), meant[0])
        raise Refusal("unknown-name", f"It was about {_name(lost)}, and would now be about another.")


class _Dice:
    """A step's own dice. Any more are seeded, but never as those that were seen, which a later step may hold."""

    def __init__(
        self, rolls: Sequence[Roll], rollers: Mapping[str, str], made: Mapping[tuple[int, str], int], batch: int
    ) -> None:
        self._recorded = RecordedDice(rolls)
        self.rollers = rollers
        """The id that each had when these dice first fell."""
        self._made = made
        self._batch = batch

    def roll(self, key: str, roller: str, number: int, sides: int) -> Faces:
        _, scene, *_, made = key.split("/")
        seen = int(made) < self._made.get((int(scene), roller), 0)
        return self._recorded.roll(f"{key}/{self._batch}" if seen else key, roller, number, sides)


def _named_in(arg: object, *, zones: bool) -> Iterator[Target]:
    if isinstance(arg, Combatant) or (zones and isinstance(arg, str)):
        yield arg
    elif isinstance(arg, list | tuple):
        for each in arg:
            yield from _named_in(each, zones=zones)


def _name(target: Target) -> str:
    return target if isinstance(target, str) else target.name


def _keys(targets: Sequence[Target | None]) -> list[object]:
    return [(each.id,) if isinstance(each, Combatant) else each for each in targets]


def _spans(line: str, name: str) -> Iterator[tuple[int, int]]:
    """The runs of words that could stand for the name, the longest first."""
    words = [word.text for word in split(line)]
    for length in range(min(len(words), _WORDS_IN_A_NAME), 0, -1):
        for start in range(1, len(words) - length + 1):
            if begins(name, " ".join(words[start : start + length])):
                yield start, start + length
