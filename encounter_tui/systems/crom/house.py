"""The game's numbers and house rulings, each of which a file's `[options]` can change."""

from encounter_tui.engine.system import Chapter

RULES = Chapter()
_option = RULES.option

SIMPLE = _option("simple", 6, "The total that a Simple action needs.", low=1)
DIFFICULT = _option("difficult", 12, "The total that a Difficult action needs.", low=1)
ATTACK_HITS = _option("attack-hits", 2, "The hits that a winning attacker deals, before sixes.")
DEFENCE_HITS = _option("defence-hits", 1, "The hits that a winning defender deals, before sixes.")
TIES = _option("ties", "nobody", "Who wins a tied contest.", values=("nobody", "attacker", "defender"))
BID_TIES = _option("bid-ties", "card", "Equal bids go by card, or in the file's order.", values=("card", "file"))
MINION_HITS = _option("minion-hits", 0, "The hits that fell a minion. With 0, it takes as many as it has dice.")
COVER_DICE = _option("cover-dice", 2, "How many of a shooter's highest dice hard cover removes.")
NEED_MISSILES = _option("need-missiles", False, "Only those who hold a missile can shoot.")
COUNTER_SHOTS = _option("counter-shots", False, "A defender who beats a shot or a spell deals hits.")
SPELL_DICE = _option(
    "spell-dice", "special", "The dice that spells are rolled on.", values=("special", "combat", "any")
)
POISON_HITS = _option("poison-hits", 1, "The hits that poison deals when its card is drawn.")
FIRE_HITS = _option("fire-hits", 1, "The hits that fire deals when its card is drawn.")
MAGIC_RETURNS = _option("magic-returns", 1, "How many dice spent on magic return each round.")
REST_DICE = _option("rest-dice", 1, "How many lost dice a round of doing nothing gives back.")
PARTIAL_HEAL = _option(
    "partial-heal", 50, "The percentage of the starting dice that a Partial Heal gives back.", high=100
)
HEAL_ROUNDING = _option("heal-rounding", "up", "How a Partial Heal is rounded.", values=("up", "down"))
ZONE_INCHES = _option("zone-inches", 6, "The inches between adjacent zones, where the file gives none.", low=1)
CAPTURE = _option("capture", False, "Any hero who is brought to 0 is captured, and not killed.")
SHUFFLE_MARKERS = _option("shuffle-markers", False, "What lies under the markers is shuffled as the scene opens.")
MINIATURES = _option(
    "miniatures", False, "There are no zones. A move gives inches, and the GM rules on reach and sight."
)
