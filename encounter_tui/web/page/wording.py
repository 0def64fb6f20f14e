"""The rules word their advice for someone who types. A page has buttons."""

import re

from encounter_tui.engine.commands import Command
from encounter_tui.engine.guide import Guide
from encounter_tui.engine.text import titled

ALONE = {"next": "Next turn", "turn": "Pick who goes"}
"""Labels for the commands whose names say too little on a button with no help under it."""
_LABELS = {**ALONE, "roll": "Roll", "damage": "Roll", "dice": "Free roll"}
_TICKED = re.compile("`([^`]+)`")
_SENTENCES = re.compile(r"(?<=[.?]) (?=[^a-z0-9])")
_ASK = "The GM can change that."


def for_a_thumb(guide: Guide, text: str) -> str:
    """A command is called as its button is. Advice that only the GM could follow gives way to saying so."""
    if "`" not in text:
        return text
    first, *advice = _SENTENCES.split(text)
    usable = [each for each in advice if all(command.players for command in _commands(guide, each))]
    return unticked(guide, " ".join((first, *usable, *([_ASK] if usable != advice else []))))


def unticked(guide: Guide, text: str) -> str:
    def named(found: re.Match[str]) -> str:
        if _is_a_name(guide, found[0]):
            return found[0]
        if not (command := guide.system.commands.get(found[1].partition(" ")[0])):
            return f"“{found[1]}”"
        if command.name in ("roll", "damage") and " " in found[1]:
            return f"“{found[1].partition(' ')[2]}”"  # as it is put in on the pad
        return f"“{_LABELS.get(command.name) or command.label or titled(command.name).capitalize()}”"

    return _TICKED.sub(named, text)


def _commands(guide: Guide, text: str) -> list[Command]:
    words = (found[1].partition(" ")[0] for found in _TICKED.finditer(text) if not _is_a_name(guide, found[0]))
    return [command for word in words if (command := guide.system.commands.get(word))]


def _is_a_name(guide: Guide, words: str) -> bool:
    return any(words in name for name in (*(who.name for who in guide.seen.present()), *guide.seen.zones))
