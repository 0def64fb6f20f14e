"""The game's numbers and house rulings, each of which a file's `[options]` can change."""

from encounter_tui.engine.system import Chapter

RULES = Chapter()
_option = RULES.option

SIMPLE = _option("simple", 6, "the total that a Simple action needs", low=1)
DIFFICULT = _option("difficult", 12, "the total that a Difficult action needs", low=1)
ATTACK_HITS = _option("attack-hits", 2, "hits that a winning attacker deals, before sixes")
DEFENCE_HITS = _option("defence-hits", 1, "hits that a winning defender deals, before sixes")
TIES = _option("ties", "nobody", "who wins a tied contest", values=("nobody", "attacker", "defender"))
BID_TIES = _option(
    "bid-ties", "card", "what settles equal bids: the deck, or the file's order", values=("card", "file")
)
MINION_HITS = _option("minion-hits", 0, "hits that fell a minion; 0 for as many as it has dice")
COVER_DICE = _option("cover-dice", 2, "how many of a shooter's highest dice hard cover removes")
NEED_MISSILES = _option("need-missiles", False, "only those who hold a missile can shoot")
COUNTER_SHOTS = _option("counter-shots", False, "a defender who beats a shot or a spell deals hits")
SPELL_DICE = _option("spell-dice", "special", "the dice that spells take", values=("special", "combat", "any"))
POISON_HITS = _option("poison-hits", 1, "hits when the Poison card is drawn")
FIRE_HITS = _option("fire-hits", 1, "hits when the Fire card is drawn")
MAGIC_RETURNS = _option("magic-returns", 1, "dice spent on magic that return each round")
REST_DICE = _option("rest-dice", 1, "lost dice that a round of doing nothing gives back")
PARTIAL_HEAL = _option("partial-heal", 50, "the percentage of starting dice that a Partial Heal gives back", high=100)
HEAL_ROUNDING = _option("heal-rounding", "up", "how a Partial Heal is rounded", values=("up", "down"))
ZONE_INCHES = _option("zone-inches", 6, "inches between adjacent zones where the file gives none", low=1)
CAPTURE = _option("capture", False, "any hero brought to 0 is captured, not killed")
SHUFFLE_MARKERS = _option("shuffle-markers", False, "what lies under the markers is shuffled as the scene opens")
MINIATURES = _option("miniatures", False, "no zones: a move gives inches, and the GM rules on reach and sight")
