"""What one seat can do now: the open question, the keys on offer, pick lists and completions.

Rules are pure, so whether a line would be refused is found by trying it.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import ClassVar

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.commands import SECRETLY, Call, Command, find, parse
from encounter_tui.engine.dice.faces import SeededDice, StreamDice
from encounter_tui.engine.dice.typed import APP, APP_ONLY
from encounter_tui.engine.edges.seats import Seat
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import begins, fold, quoted
from encounter_tui.engine.params import Context, Fields, Leading, Param, Pick, Text, split
from encounter_tui.engine.play import open_to, perform, permit
from encounter_tui.engine.secrets import aliased, behind_screen, refused, seen_by, worded
from encounter_tui.engine.state import State, checksum, question_id
from encounter_tui.engine.step import Step
from encounter_tui.engine.system import System
from encounter_tui.engine.text import for_players, for_players_transcript, names_unseen, titled
from encounter_tui.engine.views.queries import Query
from encounter_tui.engine.views.questions import Choice, Question

_MOST_TRIED = 40


class Prompt(Record):
    """One pick list. A choice that `asks` leads to the next; any other is run."""

    title: str
    choices: tuple[Choice, ...]
    stem: str = ""
    """If not empty, an answer may be typed instead: `Guide.typed` joins it to this."""
    verbatim: bool = False
    """The typed answer is free text, or several words, and not one name."""
    joins: str = ""
    """If not empty, several choices may be taken at once: what each adds to this line is joined with commas."""
    usage: str = ""
    start: int | None = 0
    """The place of the choice that Enter takes. There is none if each is an attack on a friend."""
    needless: bool = False
    """It has one answer, which may be taken without showing it."""


@cache
def _choices_of(system: System) -> list[tuple[Command, Choice]]:
    """Each command that is no answer, as a list shows it."""
    return [(command, _as_choice(command)) for command in system.commands.values() if not command.answers]


def _as_choice(command: Command) -> Choice:
    return Choice(
        label=command.label or titled(command.name).capitalize(),
        line=command.name,
        id=command.name,
        key=command.key,
        detail=command.help,
        group=command.group,
        asks=bool(command.menu) or any(param.ask or not param.optional for param in command.params),
    )


class Guide:
    _latest: ClassVar[tuple[State | None, dict[tuple[Seat, str], Refusal | None]]] = None, {}
    """What came of players' trials. A server makes every view again for talk, or for a seat that comes or goes."""

    def __init__(self, system: System, state: State, seat: Seat, shelf: Shelf) -> None:
        self.system = system
        self.state = state
        self.seat = seat
        self.shelf = shelf
        self.seen = seen_by(seat, state)

    def question(self) -> Question | None:
        """The open question, with only the choices that this seat can make."""
        if (asked := self._asked()) is None:
            return None
        question = self.state.stack[-1].foretold(asked, Step(self.system, self.state, SeededDice(), shelf=self.shelf))
        if self.seat.role == "spectator":  # who answers nothing, so nothing need be tried
            question = question.but(default=None, choices=(), typed="")
        default = self._open([question.default] if question.default else [])
        refusal = None if self.seat.gm or not question.typed else self._refusal(f"{question.typed} ?")
        mine = self.seat.role != "spectator" and (refusal is None or refusal.code != "not-yours")
        question = question.but(
            owner=self._known(question.owner),
            referred_from=self._known(question.referred_from),
            default=default[0] if default else None,
            choices=self._open(question.choices),
            caution=question.caution and question.caution.but(choices=self._open(question.caution.choices)),
            typed=question.typed if mine else "",
            hint=question.hint if mine else "",
        )
        if self.seat.gm:
            return worded(question, gm=True)
        question = question.but(default=question.default and question.default.but(lull=None))
        question = worded(self._by_app(self._players_part(question, asked)), gm=False)
        # A line left blank would show that there is a secret.
        return question.but(lines=tuple(filter(None, question.lines)))

    def moment(self, told: Callable[[], int]) -> str:
        """An id for the open question, or with none, for this point in the turn.

        A player's rests only on what they can read. `told` counts the turn's actions that they have been told of, and
        so parts two questions that read alike.
        """
        if self.seat.gm:
            return question_id(self.state)
        seen, asked = self.seen, self._asked()
        words = map(for_players, (asked.title, *asked.lines, asked.typed) if asked else ())
        return checksum(seen.scene, seen.round, len(seen.acted), str(seen.acting), told(), [*filter(None, words)])

    def _asked(self) -> Question | None:
        if not self.state.stack or self._screened:
            return None
        question = self.state.question()
        if self.seat.gm:
            return question
        if self._unseen(question):
            return None
        if question.owner and not self._known(question.owner) and not names_unseen(question.title):
            # Someone hidden has a part in what is otherwise open, such as a whole side's roll.
            return question.but(lines=tuple(line for line in question.lines if not names_unseen(line)))
        return question

    @property
    def _screened(self) -> bool:
        return not self.seat.gm and behind_screen(self.state)

    def _players_part(self, question: Question, asked: Question) -> Question:
        """A player may owe dice in someone else's question. One who owes nothing is told who is awaited."""
        owner = self.seen.combatants[question.owner] if question.owner else None
        if question.default or (owner and self.seat.speaks_for(self.seen, owner)):
            return question
        if not question.typed:
            waiting = f"Waiting for {owner if owner and owner.hero else 'the GM'}."
            return question.but(lines=(*question.lines, waiting + " Until then you may:" * bool(question.choices)))
        apps = all(self.seen.combatants[id].rolls == "app" for id in self.seat.heroes(self.seen))
        roll = self._open([Choice(label="Roll", line=question.typed)] if apps and asked.default else [])
        return question.but(default=roll[0] if roll else None, hint="your own dice")

    def _by_app(self, question: Question) -> Question:
        """Where players may not type dice, none are asked for, and Enter rolls even for one who has real dice."""
        if not (self.state.options.get(APP_ONLY) and question.typed.partition(" ")[0] in ("roll", "damage")):
            return question
        roll = (
            (question.default,)
            if question.default
            else self._open([Choice(label="Roll", line=f"{question.typed} {APP}")])
        )
        return question.but(default=next(iter(roll), None), typed="", hint="", ahead="")

    def _unseen(self, question: Question) -> bool:
        """Whether this is the doing of someone hidden, in which no hero has a part."""
        if for_players_transcript(question.title):
            return False
        told = worded(" ".join((question.title, *question.lines)), gm=False)
        return not any(who.hero and (who.id == question.owner or who.name in told) for who in self.seen.present())

    def odds(self) -> tuple[str, ...]:
        frame = self.state.frame
        if frame is None or self._screened:
            return ()
        return worded(frame.odds(self.state) if self.seat.gm else frame.open_odds(self.seen), gm=self.seat.gm)

    def offers(self) -> tuple[Choice, ...]:
        """What the rules put forward while no action is open. The first without a key is Enter's."""
        if self.state.stack:
            return ()
        offered = (
            choice for chapter in self.system.chapters for offer in chapter.offers for choice in offer(self.seen)
        )
        return worded(self._open(offered), gm=self.seat.gm)

    def commands(self) -> tuple[Choice, ...]:
        """Every command that this seat may use, each saying why if it makes no sense now."""
        gm, found = self.seat.gm, []
        for command, choice in _choices_of(self.system):
            if gm or open_to(self.seat, command):
                why_not = (command.when or command.settles) and self._unavailable(command)
                found.append(choice.but(blocked=why_not) if why_not else choice)
        return tuple(found)

    def prompt(self, line: str) -> Prompt | None:
        """The next pick list for a line that has been begun, or None if it is ready to run."""
        try:
            prompt = self._prompt(line)
        except Refusal as refusal:
            raise self.worded(refusal) from None
        return worded(prompt, gm=self.seat.gm)

    def tried(self, line: str) -> Step:
        """What a line would do. The dice are not the game's own, or what is on offer could hint at the next roll."""
        return perform(self.system, self.state, line, seat=self.seat, shelf=self.shelf, dice=StreamDice(0), trial=True)

    @staticmethod
    def typed(prompt: Prompt, answer: str) -> str:
        """The line so far, with an answer typed at a prompt."""
        return f"{prompt.stem} {answer if prompt.verbatim else quoted(answer)}"

    def complete(self, line: str) -> list[str]:
        """Whole lines that the last word of `line` could grow into."""
        words = split(line)
        begun = "" if not words or line[-1].isspace() else words.pop().text.lstrip('"')
        stem = "".join(word.raw for word in words).strip()
        if all(word.text.casefold() in ("force", SECRETLY) for word in words):
            names = sorted(command.name for command in self._permitted() if fold(command.name).startswith(fold(begun)))
            return [f"{stem} {name}".strip() for name in names]
        try:
            context = self._context()
            command = parse(stem, context, partial=True).command
            permit(self.seat, Call(command, {}, False))
            if self._not_yours(command):
                return []
            missing = [param for param in command.params if param.name not in context.args]
            # An argument's candidates may depend on any that must come before it.
            due = next((at for at, param in enumerate(missing) if not param.optional), len(missing))
            introduced = [param for param in missing[: due + 1] if param.after == words[-1].text.casefold()]
            first = introduced or [param for param in missing[: due + 1] if not param.after][:1]
            endings = [
                _word(param, name)
                for param in first
                for name, _ in param.candidates(context)
                if begins(name, begun, unfinished=True)
            ]
        except Refusal:
            return []
        if not introduced and all(param.optional for param in first):
            endings += [param.after for param in missing if param.after and begins(param.after, begun)]
        return [f"{stem} {ending}" for ending in endings]

    def worded(self, refusal: Refusal) -> Refusal:
        gm = self.seat.gm
        return Refusal(refusal.code, refused(refusal.message, gm=gm), forceable=refusal.forceable and gm)

    def _context(self) -> Context:
        return Context(self.system, self.seen, self.shelf)

    def _permitted(self) -> list[Command]:
        return [each for each in self.system.commands.values() if open_to(self.seat, each)]

    def _unavailable(self, command: Command) -> str:
        frame = self.seen.frame
        if not self.seat.gm and (reason := self._not_yours(command)):
            return for_players(reason)
        if command.settles and frame and not frame.rolled:
            return "Finish or cancel the open action first."
        if not self.seat.gm and command.settles and not command.params and not command.menu:
            refusal = self._refusal(command.name)
            if refusal and refusal.code == "not-yours":
                return refused(refusal.message, gm=False)
        # What this seat sees comes first, so that a reason gives nothing away.
        why_not = command.when and (command.when(self.seen) or (not self.seat.gm and command.when(self.state)))
        return refused(why_not, gm=self.seat.gm) if why_not else ""

    def _not_yours(self, command: Command) -> str:
        """A command that needs a turn is for whoever has it, and its pick lists would show their stats."""
        who = self.state.acting or self.seen.acting
        if not (who and command.when) or self.seat.speaks_for(self.state, who):
            return ""
        idle, seen = command.when(self.state.but(turn=None)), self.seen.acting
        return f"It is {seen}'s turn." if idle and seen else idle or ""

    def _known(self, id: str | None) -> str | None:
        return id if id and (self.seat.gm or not self.seen.combatants[id].removed) else None

    def _refusal(self, line: str) -> Refusal | None:
        if self.seat.gm or not self.seat.remote:
            return self._try(line)
        if (latest := Guide._latest)[0] is not self.state:
            latest = Guide._latest = self.state, {}
        if (key := (self.seat.but(name=""), line)) not in latest[1]:
            latest[1][key] = self._try(line)
        return latest[1][key]

    def _try(self, line: str) -> Refusal | None:
        try:
            if find(self.system, line)[0].rule:
                self.tried(line)
        except Refusal as refusal:
            return refusal
        return None

    def _open(self, choices: Iterable[Choice]) -> tuple[Choice, ...]:
        if not self.seat.gm:
            choices = (choice.but(line=aliased(choice.line, self.state)) for choice in choices)
        kept = (choice for choice in choices if self._can(choice))
        return tuple(choice.but(id=choice.id or choice.line.split()[0]) for choice in kept)

    def _can(self, choice: Choice) -> bool:
        if not choice.asks:
            return self._refusal(choice.line) is None
        try:
            prompt = self._prompt(choice.line, tried=False)
        except Refusal:
            return False
        if prompt is None:
            return self._refusal(choice.line) is None
        if prompt.stem and not self.seat.gm:
            # Any answer shows whose command this is.
            refusal = self._refusal(f"{prompt.stem} 1")
            return not (refusal and refusal.code == "not-yours")
        usable = (each for each in prompt.choices if not each.blocked)
        return bool(prompt.stem) or any(self.seat.gm or each.asks or not self._refusal(each.line) for each in usable)

    def _prompt(self, line: str, *, tried: bool = True) -> Prompt | None:
        context = self._context()
        call = parse(line, context, partial=True)
        command = call.command
        permit(self.seat, call)
        if reason := self._unavailable(command):
            raise Refusal("not-now", reason)
        title = command.label or titled(command.name).capitalize()
        if command.menu and not call.args:
            manner = "force " * call.forced + f"{SECRETLY} " * call.secret
            choices = [choice.but(line=manner + choice.line) for choice in command.menu(context)]
            return Prompt(title=title, choices=self._marked(choices, tried), usage=command.usage)
        # None is read where a keyword turns out to be a part of the text before it.
        given = [at for at, param in enumerate(command.params) if call.args.get(param.name) is not None]
        wanted = [
            param
            for at, param in enumerate(command.params)
            if at not in given and (not param.optional or (param.ask and at > max(given, default=-1)))
        ]
        while wanted and wanted[0].optional and wanted[0].needless(context):
            del wanted[0]
        if command.params and wanted in ([], [last := command.params[-1]]) and (query := last.query(context)):
            return _queried(title, line, query, command.usage)
        if not wanted or isinstance(wanted[0], Fields):
            return None
        param, more = wanted[0], len(wanted) > 1 or isinstance(wanted[0], Leading)
        stem = f"{line} {param.after}".strip()
        choices = [
            Choice(label=label, line=f"{stem} {_word(param, name)}", detail=detail, asks=more)
            for name, about in param.candidates(context)
            for label, detail in [param.shown(name, about, context)]
        ]
        if param.unsaid and all(each.optional for each in wanted):
            choices.insert(0, Choice(label=param.unsaid, line=line))
        return Prompt(
            title=f"{title}: {param.asked(context)}",
            choices=self._marked(choices, tried),
            stem=stem if param.typed else "",
            verbatim=isinstance(param, Text),
            joins=stem if param.several and not param.typed else "",
            usage=command.usage,
        )

    def _marked(self, choices: list[Choice], tried: bool) -> tuple[Choice, ...]:
        """Says of each whole line why it would be refused, and puts those last."""
        if not tried or (self.seat.gm and len(choices) > _MOST_TRIED):
            return tuple(choices)
        marked = []
        for choice in choices:
            refusal = None if choice.asks else self._refusal(choice.line)
            if refusal is None:
                marked.append(choice)
            else:
                refusal = self.worded(refusal)
                marked.append(choice.but(blocked=refusal.message, forceable=refusal.forceable))
        return tuple(sorted(marked, key=lambda choice: bool(choice.blocked)))


def _queried(title: str, line: str, query: Query, usage: str) -> Prompt:
    """A key whose value is still owed ends the line, and its answer takes its place."""
    line = re.sub(r" [\w-]+=$", "", line)
    pairs = (
        " ".join(f"{key}={value and quoted(value)}" for key, value in each.gives.items()) for each in query.answers
    )
    choices = (
        Choice(label=each.label, line=f"{line} {more}", asks=True)
        for each, more in zip(query.answers, pairs, strict=True)
    )
    stem = query.typed and f"{line} {query.typed}="
    return Prompt(title=f"{title}: {query.title}", choices=tuple(choices), stem=stem, usage=usage)


def _word(param: Param, name: str) -> str:
    return quoted(name) if isinstance(param, Pick) else name
