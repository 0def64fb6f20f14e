"""A commented encounter to start from: a game's sample, then whatever else its files may hold."""

from encounter_tui.engine.names import fold_key
from encounter_tui.engine.system import System
from encounter_tui.prep.shapes import file_keys, keys_of, option_key, shapes
from encounter_tui.store import folders
from encounter_tui.store.text import tidy, toml

_HEAD = """\
# An encounter for {title}. Change what you like, and delete what you do not need.
# `encounter check FILE` lists any problems, and `encounter play FILE` starts it.

title = "A New Encounter"
system = "{name}"
# party = "friday"            # heroes from friday.toml, beside this file or in your parties folder
# heroes = ["Amra", "Yasmé"]  # or by name alone, where players keep their own sheets
"""


def starter(system: System) -> str:
    sample = folders.bundled("encounters") / "starters" / f"{system.name}.toml"
    text = _HEAD.format(title=system.title, name=system.name) + (toml.read_text(sample) if sample.exists() else "")
    return "\n".join((text, *_options(system), "", *_every_key(system), ""))


def _options(system: System) -> list[str]:
    lines = ["# Switches, shown at their defaults. To change one, take the # from the start of its line.", "[options]"]
    for option in system.options.values():
        key = option_key(option)
        values = f" ({', '.join(option.values)})" if option.values else ""
        lines.append(f"# {tidy.pair(key.name, key.default)}  # {option.help}{values}")
    return lines


def _every_key(system: System) -> list[str]:
    plain, tables = [], []
    for key in file_keys(system):
        shape = shapes(key.hint)[0]
        if kind := shape.one.record:
            heading = f"[[{key.name}]]" if shape.kind is list else f"[{key.name}]"
            tables.append(f"{heading}: {', '.join(each.name for each in keys_of(kind))}")
        elif fold_key(key.name) != "options":
            plain.append(key.name)
    return tidy.commented(("Every key that this game's files may have.", f"At the top: {', '.join(plain)}", *tables))
