"""All that a seat can get out of a table, and a walk through a game by what is on offer."""

from contextlib import suppress

from encounter_tui.engine.base.refusal import Refusal


def on_offer(guide):
    question = guide.question()
    asked = (question.default, *question.choices) if question else guide.offers()
    return [choice for choice in asked if choice], [choice for choice in guide.commands() if not choice.blocked]


def whole_line(guide, choice, random):
    """Follows pick lists at random. None where one is empty, or wants typing."""
    while choice.asks and (prompt := guide.prompt(choice.line)):
        if not (open_ := [each for each in prompt.choices if not each.blocked]):
            return None
        choice = random.choice(open_)
    return choice.line


def play_on(table, random):
    """Gives one command as that seat might, or none. Rulings and the like are left alone."""
    guide = table.guide()
    asked, commands = on_offer(guide)
    deeds = [each for each in commands if each.key and each.group not in ("Rulings", "Notes", "History", "Dice")]
    choices = asked[:1] * len(asked) + asked if guide.question() else asked + deeds
    try:
        if choices and (line := whole_line(guide, random.choice(choices), random)):
            table.submit(line)
            return line
    except Refusal as refusal:
        assert refusal.code != "internal", refusal.__context__
    return None


def looks(table):
    """What is on screen, or one key from it."""
    guide, board = table.guide(), table.board()
    yield from (board, guide.question(), guide.odds(), guide.offers(), guide.commands(), table.projection())
    for row in board.panes[0].rows:
        yield table.sheet(row.who) if row.who else None
    yield table.transcript(20)


def probes(table):
    """Each command's pick list and completions, and its refusal of a name that fits nothing."""
    guide = table.guide()
    yield table.markdown()
    for name, command in table.system.commands.items():
        yield guide.complete(f"{name} ")
        if command.players:
            with suppress(Refusal):
                yield guide.prompt(name)
        head = table.save.head
        try:
            yield table.submit(f"{name} qq")
        except Refusal as refusal:
            assert refusal.code != "internal", refusal.__context__
            yield refusal.message
        if table.save.head != head:
            with table.save.writing():
                table.save.move_to(head)
