"""Prints docs/commands.md."""

from encounter_tui import systems

OPENING = """\
# Commands

Keys, pick lists, `:`, pipes and SSH seats all end in these commands. The app's own keys are under
[The screen](screen.md). A refused command changes nothing, and `force` before it overrules any refusal by the rules.

Case does not matter. A name is matched ignoring case, spaces and accents: exactly, or else by the start of any of its
words, so `guard2` is Guard 2. Quote a name to keep its words together. "P" marks what a player's seat may use.
[Names, dice and rulings](typing.md) says where a list may stand for a name, and dice for a number.
"""


def table(title, commands):
    rows = []
    for command in sorted(commands, key=lambda command: command.name):
        key = f"`{command.key}`" if command.key else ""
        cells = (f"`{command.usage}`", key, "P" * command.players, command.help)
        rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
    return "\n".join((f"\n## {title}\n", "| Command | Key | | Does |", "|---|---|---|---|", *rows, ""))


def page():
    games = [systems.load(name) for name in systems.NAMES]
    said = [{(command.usage, command.key, command.help) for command in game.commands.values()} for game in games]

    def shared(command):
        return sum((command.usage, command.key, command.help) in each for each in said) >= len(games) - 1

    common = {command.name: command for game in games for command in game.commands.values() if shared(command)}
    own = (table(game.title, [each for each in game.commands.values() if not shared(each)]) for game in games)
    return "".join((OPENING, table("Every game", common.values()), *own))


if __name__ == "__main__":
    print(page(), end="")
