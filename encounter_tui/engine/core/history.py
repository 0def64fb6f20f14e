"""Commands about the game's history. They are declared here with the rest, and the table carries them out."""

from encounter_tui.engine.commands import Command
from encounter_tui.engine.params import Number, Pick, Text, one_of
from encounter_tui.engine.system import Chapter

RULES = Chapter()
_HOW_MUCH = Pick("action", optional=True, offers=one_of("action"))

RULES.commands += [
    Command(
        "undo",
        (_HOW_MUCH,),
        None,
        key="u",
        group="History",
        players=True,
        help="Take back one command; `undo action`, a whole action.",
    ),
    Command(
        "redo",
        (_HOW_MUCH,),
        None,
        key="y",
        group="History",
        host=True,
        help="Bring back one undone command; `redo action`, a whole action.",
    ),
    Command(
        "history",
        (Number("count", optional=True, low=1),),
        None,
        group="History",
        looks=True,
        help="List the latest commands, with the numbers that `correct` takes.",
    ),
    Command(
        "correct",
        (Number("number", low=1), Text("command")),
        None,
        group="History",
        help="Replace an old command, or drop it with `nothing`, and run the later ones again "
        "with the dice that they had. Separate several commands with ` ; `.",
    ),
    Command(
        "reread",
        (),
        None,
        group="History",
        help="Take in what has changed in the encounter and party files. Wounds and positions stay.",
    ),
    Command(
        "state",
        (),
        None,
        group="History",
        players=True,
        looks=True,
        answers=True,
        help="Give the state as JSON, for scripts.",
    ),
    Command(
        "force",
        (Text("command"),),
        None,
        group="Rulings",
        help="Run a command in spite of any refusal by the rules, costs included.",
    ),
]
