"""What an open action asks, and the answers on offer."""

from encounter_tui.engine.base.records import Record
from encounter_tui.engine.views.pieces import Split, Ticks


class Lull(Record):
    """Marks a choice that a screen may take unasked, since nobody has anything to decide.

    Whether a choice has one must rest only on what players may know. Whatever is secret goes in its fields.
    """

    unless: tuple[str, ...] = ()
    """What the foes could still do, such as an ability."""
    telling: bool = False
    """To go on would itself give a secret away."""
    seated: bool = False
    """It holds only while players are at their own seats."""


class Choice(Record):
    """One thing that can be done. Rules list candidates freely: those that would be refused are dropped."""

    label: str
    line: str
    key: str = ""
    detail: str = ""
    """Its cost or its effect, in a few words."""
    asks: bool = False
    """The line is only a beginning, and pick lists lead through the rest."""
    id: str = ""
    """The name under which its key can be rebound; by default the command's."""
    group: str = ""
    blocked: str = ""
    """Why it would be refused now. Filled in by the engine."""
    forceable: bool = False
    form: Split | Ticks | None = None
    """A screen opens this in place of running `line`, which must still be a line that would be accepted."""
    options: "tuple[Choice, ...]" = ()
    """A screen lists these in place of running `line`."""
    first: str = ""
    """A line that a screen runs before this one."""
    lull: Lull | None = None
    ordered: bool = False
    """It is a reaction that standing orders take or decline, so nobody is waited for on its account."""


class Caution(Record):
    """Something that the GM must see to, and that the default would pass over."""

    about: str
    choices: tuple[Choice, ...] = ()
    """The ways of dealing with it."""


class Question(Record):
    title: str
    lines: tuple[str, ...] = ()
    owner: str | None = None
    """The id of the combatant who must answer, or None for the GM."""
    referred_from: str | None = None
    """Whose it would be, if the GM did not have to see it first. Scripts read this one as its owner."""
    default: Choice | None = None
    """What Enter does."""
    choices: tuple[Choice, ...] = ()
    typed: str = ""
    """The command that a digit begins, such as `roll`."""
    hint: str = ""
    """What to type after it, such as `2 faces, or 3s`."""
    ahead: str = ""
    """A pattern for typing on without Enter. Its groups are a whole answer, and the first keys of the next."""
    caution: Caution | None = None
    id: str = ""
