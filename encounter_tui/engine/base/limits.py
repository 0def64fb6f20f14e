"""Sizes well above real use, beyond which input is refused at once."""

FILE_BYTES = 2_000_000
IMPORT_BYTES = 50_000_000
IMPORT_VALUES = 2_000_000
"""In the JSON of one import, told by its commas and opening brackets."""
PASTE = 50_000
"""Characters of stat blocks as text."""
PASTED_BLOCKS = 100
NESTING = 20
ITEMS = 5000
"""In one list or table of a file."""
PROBLEMS = 500
REFERENCES = 50
"""How long a chain of `from` or `party` may be."""
COMBATANTS = 1000
ZONES = 200
DICE = 200
SIDES = 1000
NUMBER = 1_000_000
NAME = 80
LINE = 4000
CHAINED_COMMANDS = 200
CHAINED_EACH = 6
"""How much more may be set off for each combatant in the scene."""
CHAINED_AGAIN = 200_000
"""The work of giving a command to a whole group again, where each member costs 100, and 1 more for each combatant."""
SORTED_FOR_A_RULING = 200
"""A new turn puts everyone in order, and ordering this many is as much work as a ruling on one."""
CHAINED_ROUNDS = 40
"""Turns and rounds that end inside one another, as triggers can have them do. Fewer, in a crowd."""
