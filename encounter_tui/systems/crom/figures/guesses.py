"""The words that people guess for a fighter's figures."""

from encounter_tui.engine.files.guesses import HIT_POINTS, Guesses
from encounter_tui.engine.files.typed import Sheet, meant

_ADVICE = {
    "attack attacks damage defense armor combat skills": "A fighter's dice are all of this. "
    'Give a pool, dice = 10, or Move, Combat and Special, dice = "2/2/0". Gear goes in items.',
}


def _block(block: Sheet) -> None:
    block.rename({"dice": "pool dice_pool", "powers": "power abilities spells", "items": "item"})
    for key in block.strange("movement"):
        block.move(key, block, "move")
    keys = [block.key(name) or "" for name in ("move", "combat", "special")]
    if block.get("dice") is None and keys[0] and keys[1]:
        found = [block.pop(key) for key in keys]
        if first := found[0]:
            first.value = "/".join(each.worded() if each else "0" for each in found)
            block.values["dice"] = first
    # A fighter's dice are its life, unless it is given both.
    block.rename({"hits" if block.get("dice") else "dice": HIT_POINTS})
    for key in block.strange("type kind"):
        if meant(block.values[key].text, {"minion": "minion minions"}):
            block.values[key].value = True
            block.move(key, block, "minion")
    block.note("weapon weapons")
    block.point(_ADVICE)


GUESSES = Guesses(block=_block)
