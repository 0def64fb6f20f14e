"""One seat at one game: commands go in, and what that seat may see comes out."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from encounter_tui import systems
from encounter_tui.engine import play
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import Call, Command, find, parse
from encounter_tui.engine.core.no_gm import chair
from encounter_tui.engine.core.talk import NAMES as TALK
from encounter_tui.engine.edges.seats import GM, Seat
from encounter_tui.engine.guide import Guide
from encounter_tui.engine.params import Context
from encounter_tui.engine.secrets import public_ids, refused
from encounter_tui.engine.showing import board
from encounter_tui.engine.showing.projection import project
from encounter_tui.engine.state import State
from encounter_tui.engine.step import Step
from encounter_tui.engine.text import for_gm, for_players_transcript
from encounter_tui.engine.views.pieces import Board, Section
from encounter_tui.procedures.campaigns import last_words
from encounter_tui.store import crashes
from encounter_tui.store.encounters import FileShelf
from encounter_tui.store.save import Entry, Save
from encounter_tui.store.saving.file import Damaged
from encounter_tui.store.saving.shelves import NotingShelf
from encounter_tui.table import company, edits, history
from encounter_tui.table.awaiting import Awaiting
from encounter_tui.table.no_gm.sharing import shared_out
from encounter_tui.table.onward import CONTINUE, go_on, outcome, short_of_players, taken_back, went_on

_SAVE_TROUBLE = ("cannot-save", "save-busy", "damaged-save", "newer-save")


class Answer(Value):
    log: tuple[str, ...] = ()
    """What was said, in this seat's words."""
    recorded: bool = False
    """Whether `log` is in the transcript. If not, a screen should show it."""
    state: dict[str, Any] | None = None
    outcome: tuple[str, ...] = ()
    """What came of an action that closed by itself, for a screen to keep in view."""


class Table:
    def __init__(self, save: Save, seat: Seat = GM, *, players_view: bool = False, no_gm: bool = False) -> None:
        """With `players_view`, the GM gives the commands but reads only what players may.

        With `no_gm`, the GM leaves the chair to the app, if they have not already.
        """
        self.save = save
        self.booked = seat
        """The seat as it was given. With no GM, `seat` is what has become of it."""
        self._players_view = players_view
        self._cards: list[Seat] = []
        self._shared: tuple[State, list[Seat]] | None = None
        save.watching = seat.role == "spectator" and save.path is not None
        self._sit()
        self._shown = self._version
        self._heard = save.talked
        self._settled = False
        if chair.no_gm(self.state):
            self.connected()
        elif no_gm:
            self.submit(f"{chair.CHAIR} leave")

    @property
    def seat(self) -> Seat:
        return self._seats()[0] if chair.no_gm(self.state) else self.booked

    @property
    def viewer(self) -> Seat:
        return Seat(role="spectator") if self._players_view else self.seat

    def _everyone(self) -> list[Seat]:
        """As they were given, this seat first, whether or not it has a card."""
        return [self.booked, *(each for each in self._cards if each.name != self.booked.name)]

    def _seats(self) -> list[Seat]:
        if not self._shared or self._shared[0] is not self.state:
            self._shared = self.state, shared_out(self.state, self._everyone())
        return self._shared[1]

    def _sit(self) -> None:
        self.system = systems.load(self.state.system)
        source = Path(self.save.source)
        base = source.parent if source.is_absolute() else Path()
        self.shelf = FileShelf(self.system.name, base, bundled_only=self.booked.remote)
        self._swaps = self.save.swaps

    @property
    def _version(self) -> tuple[int, int]:
        return self.save.swaps, self.save.revision

    def _catch_up(self) -> None:
        self.save.catch_up()
        if self._swaps != self.save.swaps:
            self._sit()

    def _settle_in(self) -> None:
        """The backup on opening, and enrolling the seat, wait for the first poll, and so for the first paint."""
        if self._settled:
            return
        self._settled = True
        if self.booked.gm or not self.seat.remote:
            self.save.back_up()
        if self.seat.name and not self.save.watching:
            from encounter_tui.table.talk import sit

            sit(self.save, self.booked)

    def news(self) -> str:
        """What has befallen the save's file since this was last asked."""
        told, self.save.news = self.save.news, []
        return "\n".join(each.gm if self.viewer.in_charge and not self.seat.remote else each.others for each in told)

    def close(self) -> None:
        self.save.close()

    @property
    def state(self) -> State:
        """All of it, secrets included. Nothing for a screen should be taken from here."""
        return self.save.state_of(self.save.plain)

    def refresh(self) -> bool:
        """Whether another seat has changed the game since this was last asked. Cheap enough to poll."""
        self._catch_up()
        self._settle_in()
        changed, self._shown = self._version != self._shown, self._version
        spoken, self._heard = self.save.talked != self._heard, self.save.talked
        return changed or spoken

    def edits(self) -> "edits.Edits | None":
        """What has been changed in the game's files, for the GM at their own machine."""
        if self.seat.remote or not self.seat.gm:
            return None
        try:
            return edits.noticed(self.save, self.system, self.shelf)
        except Exception as error:  # no fault here may keep a game from being resumed
            crashes.report(error)
            return None

    # Commands

    def submit(self, line: str, question: str | None = None, *, onward: bool = False) -> Answer:
        """Carries out a command and saves it, or raises a Refusal and changes nothing.

        `question` is the `moment` that the seat was looking at. If the game has moved on, the command is refused.
        With `onward`, the game then goes on for as long as nobody has anything to decide, and one undo takes all back.
        It is how a screen submits, so the line is refused if it would answer for a player who is connected.
        """
        try:
            return self._submit(line, question, onward)
        except Refusal as refusal:
            with suppress(Refusal):
                self._catch_up()  # so that the refusal is read beside the game that caused it
            raise self._worded(refusal) from None
        except Exception as error:
            message = crashes.report(error)
            private = self.booked.remote or self._players_view or not self.booked.gm
            raise Refusal("internal", "Something went wrong, and nothing changed." if private else message) from None

    def _submit(self, line: str, question: str | None, onward: bool) -> Answer:
        command, _, forced = find(self.system, line)
        # Before the arguments are read, since a wrong one is answered with the names that would fit.
        play.permit(self.seat, Call(command, {}, forced))
        if command.looks:
            self._catch_up()
            return self._look(line) if self.viewer.gm or command.players else Answer()
        self._settle_in()
        if command.name in TALK:
            return self._talk(line)
        with self.save.writing():
            if self._swaps != self.save.swaps:
                raise Refusal("stale", "The save was replaced before that arrived, so it was not applied. Look again.")
            # An undo is meant for the latest step that was on screen, even if a later one left the question alone.
            unseen = command.rule is None and self._version != self._shown
            if question is not None and (unseen or (question != self.moment and not command.aside)):
                raise Refusal("stale", "The game moved on before that arrived, so it was not applied. Look again.")
            if chair.no_gm(self.state):
                self.connected()
            answer, scene_ended = (
                (self._revisit(line), False) if command.rule is None else self._perform(line, command, onward)
            )
        self._shown = self._version
        if self.save.path:
            company.ring(self.save.path)
        if scene_ended:
            self.save.back_up()
        return answer

    def _perform(self, line: str, command: Command, onward: bool) -> tuple[Answer, bool]:
        """Also says whether a scene has ended."""
        before, shelf = self.state, NotingShelf(self.shelf)
        if onward and command.watched and self.seat.gm and self._watched and command.watched not in line:
            line = f"{line} {command.watched}"
        goes_on = onward and not command.aside and command.name != "cancel" and not taken_back(self.save, line)
        steps: list[Step] = []
        if onward and before.stack:
            guide, connected = Guide(self.system, before, self.seat, shelf), self.connected()
            Awaiting(Guide(self.system, before, self.seat, self.shelf), connected).check(line)
            steps = short_of_players(guide, command, connected)
        line = CONTINUE if steps else line
        steps = steps or [play.perform(self.system, before, line, seat=self.seat, shelf=shelf)]
        state, batch = before, 0
        for step in steps:
            history.record(self.save, state, step, line, batch, read=shelf.read)
            state, batch = step.state, batch or self.save.head
        if chair.no_gm(step.state):
            from encounter_tui.table.no_gm import standing_in  # not needed for the first paint

            steps += standing_in.go_on(
                self.save, self.system, step.state, self.shelf, self._everyone(), command, self.seat
            )
        elif goes_on and not chair.no_gm(before):
            steps += go_on(self.save, self.system, step.state, self.shelf, self.seat, watched=self._watched)
        after, entries = steps[-1].state, [entry for each in steps for entry in each.entries]
        ended = after.scene != before.scene or any(kind == "standing" for kind, _ in entries)
        results = outcome(before, steps, command) if onward and not chair.no_gm(after) else []
        return Answer(self._log(text for _, text in entries), recorded=True, outcome=self._log(results)), ended

    @property
    def _watched(self) -> bool:
        return not self.viewer.gm or bool(self.company())

    def _talk(self, line: str) -> Answer:
        from encounter_tui.table.talk import speak  # not needed for the first paint

        self._catch_up()
        call = parse(line, Context(self.system, self.state, self.shelf))
        return Answer(tuple(speak(self.save, self.seat, call, self.viewer)), recorded=True)

    def _look(self, line: str) -> Answer:
        call = parse(line, Context(self.system, self.guide().seen, self.shelf))
        if call.command.name == "state":
            return Answer(state=self.projection())
        if call.command.name == "history":
            recent = self.save.standing(most=call.args.get("count", 20))
            return Answer(tuple(f"{saved.number}: {history.abridged(saved.move.command)}" for saved in recent))
        step = play.perform(self.system, self.state, line, seat=self.viewer, shelf=self.shelf)
        return Answer(self._log(text for _, text in step.entries))

    def _revisit(self, line: str) -> Answer:
        call = parse(line, Context(self.system, self.state, self.shelf))
        name, args = call.command.name, call.args
        if name == edits.COMMAND:
            step = edits.reread(self.save, self.system, self.shelf, self.seat)
            return Answer(self._log(text for _, text in step.entries), recorded=True)
        if name == "correct":
            from encounter_tui.table.replaying import correct  # not needed for the first paint

            said = correct(self.save, self.system, self.shelf, self.seat, args["number"], args["command"])
        elif name == "undo":
            said = history.undo(self.save, self.seat, whole="action" in args)
        else:
            said = history.redo(self.save, whole="action" in args)
        return Answer(self._log([said]))

    def _log(self, texts: Any) -> tuple[str, ...]:
        shown = map(for_gm if self.viewer.gm else for_players_transcript, texts)
        return tuple(text.replace("\t", " | ") for text in shown if text)

    def _worded(self, refusal: Refusal) -> Refusal:
        if self.booked.gm and not self._players_view and isinstance(refusal, Damaged):
            return refusal
        gm = self.viewer.gm
        if refusal.code in _SAVE_TROUBLE and not self.booked.gm:
            return Refusal(refusal.code, "The game could not be saved, so nothing changed. Tell the GM.")
        if self.seat.gm and not gm and refusal.code in ("unknown-name", "ambiguous"):
            return Refusal(refusal.code, "That name does not pick out one thing here.")
        return Refusal(refusal.code, refused(refusal.message, gm=gm), forceable=refusal.forceable and self.seat.gm)

    # Views

    @property
    def moment(self) -> str:
        """The open question's id, or with none open, an id for this point in the turn."""
        return Guide(self.system, self.state, self.seat, self.shelf).moment(self.save.actions_told)

    @property
    def went_on(self) -> bool:
        """Whether the game has just gone on by itself."""
        return went_on(self.save)

    def company(self) -> list[str]:
        """For the GM, the other seats that are connected."""
        return company.present(self.save.path) if self.save.path and self.viewer.in_charge else []

    def connected(self) -> list[Seat]:
        """With no GM, this seat is among them, and each plays the heroes that now fall to it."""
        if (cards := self._read_cards()) != self._cards:
            self._cards, self._shared = cards, None
        return self._seats() if chair.no_gm(self.state) else cards

    def _read_cards(self) -> list[Seat]:
        return company.seats(self.save.path) if self.save.path else []

    def guide(self) -> Guide:
        if chair.no_gm(self.state):
            self.connected()
        return Guide(self.system, self.state, self.viewer, self.shelf)

    def board(self) -> Board:
        made = board.board(self.system, self.state, gm=self.viewer.gm)
        return made.but(status=(words,)) if (words := last_words(self.state)) else made

    def sheet(self, id: str) -> tuple[Section, ...]:
        return board.sheet(self.state, id, gm=self.viewer.gm)

    def projection(self) -> dict[str, Any]:
        guide = self.guide()
        question = guide.question()
        question = question and question.but(id=guide.moment(self.save.actions_told))
        answer, ids = project(self.system, self.state, question, gm=self.viewer.gm), self.ids()
        for who in answer["combatants"].values():
            who["id"] = ids[who["id"]]
        return answer

    def ids(self) -> dict[str, str]:
        """Each combatant's id as it may be sent to this seat."""
        return {id: id for id in self.state.combatants} if self.seat.gm else public_ids(self.state)

    def transcript(self, most: int = -1) -> list[Entry]:
        """The latest entries, oldest first; all of them by default."""
        entries = self._entries(most)
        if not self.save.talked:
            return entries
        from encounter_tui.table.talk import woven

        return woven(self.save, entries, self.viewer, most=most)

    def _entries(self, most: int) -> list[Entry]:
        return self.save.entries(gm=self.viewer.gm, most=most)

    def commands_of(self, entry: Entry) -> list[tuple[int, str]]:
        """For `correct`: the number and text of each command in an entry's action."""
        found = self.save.standing(since=max(2, entry.action)) if self.viewer.gm else []
        return [(saved.number, saved.move.command) for saved in found if saved.action == entry.action]

    def markdown(self, *, players: bool = False, **how: Any) -> str:
        from encounter_tui.table.exporting import exported  # not needed for the first paint

        reader = None if players else self.viewer
        return exported(self.save, self.system, gm=self.viewer.gm and not players, reader=reader, **how)
