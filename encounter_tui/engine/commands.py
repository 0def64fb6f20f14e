"""A command, declared once. Parsing, completion, pick lists, help and the manual all come from it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from typing import Any, ClassVar, Protocol, TypedDict

from encounter_tui.engine.base import limits
from encounter_tui.engine.base.records import Value
from encounter_tui.engine.base.refusal import Refusal
from encounter_tui.engine.dice.faces import Faces
from encounter_tui.engine.edges.shelf import Shelf
from encounter_tui.engine.names import fold_key, fold_typed, nearest
from encounter_tui.engine.specs import Format
from encounter_tui.engine.state import Combatant, State, TurnOrder
from encounter_tui.engine.text import plain
from encounter_tui.engine.views.queries import Query
from encounter_tui.engine.views.questions import Choice

Rule = Callable[..., None]
"""Takes the Step, then the arguments by name."""
SECRETLY = "secretly"


class Vocabulary(Format, TurnOrder, Protocol):
    """As much of a game as it takes to read a line and to fill its pick lists. `System` explains each part."""

    conditions: ClassVar[Sequence[str]]
    hurts: ClassVar[Sequence[str]]
    heals: ClassVar[Sequence[str]]
    rests: ClassVar[Mapping[str, str]]
    examples: ClassVar[Sequence[tuple[str, str]]]
    special_dice: ClassVar[Mapping[str, tuple[int, Callable[[Faces], tuple[int, str]]]]]
    commands: dict[str, Command]
    by_fold: dict[str, Command]
    projections: list[Callable[[State], Mapping[str, Any]]]

    def stats(self, who: Combatant) -> Mapping[str, object]: ...
    def holdings(self, who: Combatant) -> Mapping[str, str]: ...


@dataclass
class Context:
    """What an argument's candidates may depend on: the state as this seat sees it, and earlier arguments."""

    system: Vocabulary
    state: State
    shelf: Shelf
    args: dict[str, Any] = field(default_factory=dict)


class Word(Value):
    text: str
    raw: str
    """As typed, with its quotes and the spaces before it."""

    @property
    def bare(self) -> bool:
        return self.text == self.raw.strip()


Offers = Callable[[Context], Iterable[str | tuple[str, str]]]
"""Names for a pick list, each alone or with a detail."""


@dataclass(frozen=True, eq=False, repr=False)
class Param:
    name: str
    """The rule's own parameter. One that was left out is not passed."""
    _: KW_ONLY
    after: str = ""
    """The word that introduces it, such as `with`."""
    optional: bool = False
    ask: bool = False
    """Pick lists ask for it even though it is optional."""
    label: str = ""
    """What the pick list asks."""
    unsaid: str = "As it is"
    """What the pick list calls leaving it out; nothing, if that is not to be offered."""
    offers: Offers | None = None

    @property
    def typed(self) -> bool:
        """Whether anything beyond the candidates may be typed."""
        return True

    @property
    def several(self) -> bool:
        """Whether candidates may be joined with commas."""
        return False

    def candidates(self, context: Context) -> list[tuple[str, str]]:
        offered = self.offers(context) if self.offers else ()
        return [(offer, "") if isinstance(offer, str) else offer for offer in offered]

    def shown(self, name: str, detail: str, context: Context) -> tuple[str, str]:
        """A candidate's label and detail in a pick list."""
        return name, detail

    def needless(self, context: Context) -> bool:
        """Whether there is nothing to ask about it, so that the pick lists pass over it if it is optional."""
        return not self.typed and not self.candidates(context)

    def asked(self, context: Context) -> str:
        """What the pick list asks."""
        return self.label or self.name.replace("_", " ")

    def span(self, words: Sequence[Word], context: Context) -> int:
        """For a first argument: how many words are surely its own, though one be `on` or the like."""
        return int(not (self.optional or self.after))

    def query(self, context: Context) -> Query | None:
        """For a last argument that takes several pick lists: the next of them."""
        return None

    def read(self, words: Sequence[Word], context: Context, *, last: bool) -> tuple[Any, int]:
        """The value, and how many words it took."""
        raise NotImplementedError

    def crowd(self, words: Sequence[Word], context: Context) -> tuple[Sequence[Combatant], int] | None:
        """For a first argument that may stand for several, each of whom is given the command in turn."""
        return None


class Traits(TypedDict, total=False):
    """What a declaration may say of a command. `Command` explains each."""

    group: str
    key: str
    label: str
    when: Callable[[State], str | None]
    menu: Callable[[Context], Iterable[Choice]]
    players: bool
    host: bool
    settles: bool
    answers: bool
    aside: bool
    looks: bool
    files: bool
    replaces: bool
    lengthy: bool
    watched: str


@dataclass(frozen=True)
class Command:
    name: str
    params: tuple[Param, ...]
    rule: Rule | None
    """None for those that the table carries out itself, such as `undo`."""
    _: KW_ONLY
    help: str
    group: str = "Actions"
    key: str = ""
    label: str = ""
    """For the footer, if not the name."""
    when: Callable[[State], str | None] | None = None
    """Why it makes no sense now, if so. `force` does not get past this."""
    menu: Callable[[Context], Iterable[Choice]] | None = None
    """Its first pick list, in place of the one made from `params`."""
    players: bool = False
    """A player may use it. Its rule must then call `step.on_behalf`."""
    host: bool = False
    """With no GM, the seat that would have been the GM's may use it."""
    settles: bool = False
    """It begins a turn or an action, so it first finishes one that is rolled."""
    answers: bool = False
    """It only answers an open action's question, and is offered through that."""
    aside: bool = False
    """It is no part of any open action: `cancel` leaves what it did."""
    looks: bool = False
    """It changes nothing, and is no step."""
    files: bool = False
    """It may open a file, so no trigger may use it."""
    lengthy: bool = False
    """Its one argument is data, which may be as long as a file."""
    watched: str = ""
    """Words that the GM's screen adds to the line while players watch, so that it gives nothing away."""
    replaces: bool = False
    """It stands in for an earlier chapter's command of the same name."""

    @property
    def usage(self) -> str:
        words = [self.name]
        for param in self.params:
            word = f"{param.after} {param.name.upper().replace('_', '-')}".strip()
            words.append(f"[{word}]" if param.optional else word)
        return " ".join(words)


class Call(Value):
    command: Command
    args: dict[str, Any]
    forced: bool
    crowd: tuple[tuple[Combatant, dict[str, Any] | Refusal], ...] = ()
    """If it names several: each with their own arguments, or why the line makes no sense for them."""
    line: str = ""
    """The line, if it names several."""
    secret: bool = False


def _manners(line: str) -> tuple[set[str], list[Word]]:
    """Whichever of `force` and `secretly` begin a line, and the words after them."""
    words, manners = split(line), set()
    while len(words) > 1 and (word := words[0].text.casefold()) in ("force", SECRETLY):
        manners.add(word)
        del words[0]
    return manners, words


def find(system: Vocabulary, line: str) -> tuple[Command, list[Word], bool]:
    """The command that a line names, its other words, and whether it is forced."""
    first, _, rest = line.partition(" ")
    if len(line) > limits.LINE and (command := system.commands.get(first)) and command.lengthy:
        if len(line) > limits.FILE_BYTES:
            raise Refusal("too-long", f"`{first}` takes up to {limits.FILE_BYTES:,} characters. Give it less at once.")
        return command, [Word(plain(rest), rest)], False
    if len(line) > limits.LINE:
        raise Refusal("too-long", f"A command may have up to {limits.LINE} characters, and this has {len(line)}.")
    manners, words = _manners(plain(line))
    if not words:
        raise Refusal("unknown-command", "Type a command. `help` lists them.")
    for taken in (2, 1):
        name = fold_key("".join(word.text for word in words[:taken]))
        if len(words) >= taken and fold_key(words[taken - 1].text) and (command := system.by_fold.get(name)):
            if SECRETLY in manners and (command.rule is None or command.files or command.group == "Turns"):
                command, taken = system.commands[SECRETLY], 0  # `parse` refuses it, once the seat has been checked
            return command, words[taken:], "force" in manners
    raise Refusal(
        "unknown-command", f'There is no command "{words[0].text}". {nearest(words[0].text, system.commands)}'
    )


def parse(line: str, context: Context, *, partial: bool = False) -> Call:
    """Reads a line. With `partial`, arguments may still be missing."""
    call = _parse(line, context, partial=partial)
    if call.command.name == SECRETLY and call.args:
        name = call.args["command"].split()[0]
        raise Refusal("not-a-rule", f"`{name}` cannot be kept from the players. Leave out `secretly`.")
    if SECRETLY not in _manners(line[: limits.LINE])[0]:
        return call
    return Call(call.command, call.args, call.forced, call.crowd, call.line, secret=True)


def _parse(line: str, context: Context, *, partial: bool) -> Call:
    command, words, forced = find(context.system, line)
    try:
        return _call(command, words, forced, context, partial=partial)
    except Refusal:
        # One name comes first, so a group never changes what a line about one person means.
        if not (words and command.params and (named := command.params[0].crowd(words, context))):
            raise
    crowd: list[tuple[Combatant, dict[str, Any] | Refusal]] = []
    for who in named[0]:
        own = replace(context, args={command.params[0].name: who})
        try:
            crowd.append((who, _call(command, words[named[1] :], forced, own, partial=partial, given=1).args))
        except Refusal as refusal:
            crowd.append((who, refusal))
    first = next((args for _, args in crowd if isinstance(args, dict)), crowd[0][1])
    if isinstance(first, Refusal):
        raise first
    context.args.clear()
    context.args.update(first)
    return Call(command, context.args, forced, tuple(crowd), line)


def _call(
    command: Command, words: Sequence[Word], forced: bool, context: Context, *, partial: bool, given: int = 0
) -> Call:
    """The arguments after the first so many that are `given` already."""
    params = command.params[given:]
    positional, introduced = _segments(params, words, context)
    order = [param for param in params if not param.after]
    passed_over: Refusal | None = None
    for param in params:
        mine = introduced.get(param.after, []) if param.after else positional
        if not mine:
            if not partial and (not param.optional or param.after in introduced):
                what = f"{param.after} {param.name.upper()}".strip()
                raise Refusal("missing-argument", f"`{command.name}` needs {what}: {command.usage}")
            if not param.optional:
                return Call(command, context.args, forced)
            continue
        last = bool(param.after) or param is order[-1]
        try:
            context.args[param.name], taken = param.read(mine, context, last=last)
        except Refusal as refusal:
            if last or not param.optional or refusal.code in ("ambiguous", "out-of-range"):
                raise
            passed_over = passed_over or refusal
            continue
        del mine[:taken]
    if spare := [*positional, *(word for rest in introduced.values() for word in rest)]:
        raise passed_over or Refusal("extra-argument", f'"{spare[0].text}" has no place here: {command.usage}')
    return Call(command, context.args, forced)


def _segments(
    params: Sequence[Param], words: Sequence[Word], context: Context
) -> tuple[list[Word], dict[str, list[Word]]]:
    """Splits the words at those, such as `with`, that introduce an argument."""
    keywords = {param.after for param in params if param.after}
    positional: list[Word] = []
    introduced: dict[str, list[Word]] = {}
    current = positional
    # Someone may be called "With", and is then the first argument.
    first = params[0].span(words, context) if keywords else 0
    for at, word in enumerate(words):
        keyword = word.text.casefold()
        opens = word.bare and keyword in keywords and keyword not in introduced and at >= first
        if opens and not _inside_name(words, at, context.state):
            current = introduced[keyword] = []
        else:
            current.append(word)
    return positional, introduced


def _inside_name(words: Sequence[Word], at: int, state: State) -> bool:
    """Whether this word is in the midst of a name that is typed in full, such as Man with Lamp."""
    inner = f" {words[at].text.casefold()} "
    every = (*(who.name for who in state.present()), *state.zones, *state.roster)
    if not (names := {fold_typed(name) for name in every if inner in name.casefold()}):
        return False
    spans = ((start, end) for start in range(max(0, at - 7), at) for end in range(at + 2, at + 9))
    return any(fold_typed(" ".join(word.text for word in words[start:end])) in names for start, end in spans)


def split(line: str) -> list[Word]:
    """Words, in which "double quotes" and a leading 'single' pair hold spaces."""
    return list(_words(line))


@lru_cache(maxsize=256)
def _words(line: str) -> tuple[Word, ...]:
    words = []
    for found in re.finditer(r"""\s*(?:'([^']*)'(?!\S)|((?:"[^"]*"|“[^”]*”|\S)+))""", line):
        text = found[1] if found[1] is not None else re.sub('"([^"]*)"|“([^”]*)”', r"\1\2", found[2])
        words.append(Word(text, found[0]))
    return tuple(words)
