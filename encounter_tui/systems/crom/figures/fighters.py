"""A figure on the table, and the state of its pool."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from encounter_tui.engine.names import fold
from encounter_tui.engine.state import Combatant, Side, State
from encounter_tui.engine.text import count, listed
from encounter_tui.engine.views.pieces import Gauge, Section
from encounter_tui.systems.crom.figures.gear import Held, Power, answers_to, dice
from encounter_tui.systems.crom.figures.splits import Split, Use, usual_split

POISONED, BURNING, IN_COVER = "poisoned", "burning", "in cover"
ASLEEP, UNCONSCIOUS, CAPTIVE, WAITING = "asleep", "unconscious", "captive", "waiting"
HELPLESS = (ASLEEP, UNCONSCIOUS, CAPTIVE)
Captures = Literal["holds", "carries-off"]
Source = Literal["blows", "shots", "magic", "gaze", "poison", "fire", "traps"]
"""What harm may come from."""


class Fighter(Combatant, tag="crom.fighter"):
    public = (
        *("full", "sized", "hits", "lost", "burnt", "magic", "shield", "items"),
        *("card", "chosen", "initiative", "busy", "newcomer", "heading", "inches", "short"),
    )
    full: int
    """The starting dice."""
    sized: bool = True
    """False for a hero who was only named, until their first split tells their pool."""
    style: Literal["split", "fixed", "loose"] = "split"
    minion: bool = False
    card: str = ""
    """The same for all of a group."""
    hits: int | None = None
    """How many fell it, if not as many as it has dice."""
    lost: int = 0
    burnt: int = 0
    magic: int = 0
    split: Split = Split()
    """A fixed line, or the last split that was chosen, with any dice that have gone since."""

    # This round
    free: Split = Split()
    chosen: bool = False
    bid: int = 0
    """Special dice that are bid, and not yet rolled."""
    initiative: int | None = None
    busy: bool = False
    newcomer: bool = False
    shield: int = 0
    shield_used: int = 0

    heading: str | None = None
    """The adjacent zone towards which `inches` have been gone."""
    inches: int = 0
    short: int = 0
    """The inches that are left to go there. An older save does not say."""
    items: tuple[Held, ...] = ()
    powers: tuple[Power, ...] = ()
    harmed_by: tuple[str, ...] = ()
    immune: tuple[Source, ...] = ()
    daunts: int = 0
    regenerates: int = 0
    feeds: int = 0
    strikes: tuple[str, ...] = ()
    captures: Captures | None = None
    wanders: bool = False
    hunts: Side | None = None
    summoner: str | None = None
    wild: bool = False

    @property
    def most(self) -> int:
        return self.full + sum(held.item.dice for held in self.items)

    @property
    def toughness(self) -> int:
        """Hits that cost no die."""
        return max(0, (self.hits or 0) - self.full)

    @property
    def pool(self) -> int:
        return max(0, self.most - max(0, self.lost - self.toughness) - self.burnt - self.magic)

    @property
    def used(self) -> int:
        return max(0, self.pool - self.free.total)

    @property
    def missing(self) -> int:
        """Dice that healing can give back."""
        return self.lost + self.burnt

    @property
    def dead(self) -> bool:
        return self.out and self.fate() == "dead"

    @property
    def hostile(self) -> bool:
        return self.side == "foes" or (not self.hero and bool(self.wild or self.hunts))

    @property
    def helpless(self) -> str | None:
        return next((each.name for each in self.conditions if each.name in HELPLESS), None)

    @property
    def harmless(self) -> bool:
        return self.style == "fixed" and not (self.split.combat or self.split.special)

    @property
    def deck_card(self) -> str:
        return self.card or self.id

    @property
    def named_card(self) -> str | None:
        """The card that the file named, as against one made from a name and a zone."""
        return self.card if self.card and not self.card.startswith(f"{self.stock}, ") else None

    def offered(self) -> Split:
        """The last split, or the fixed line, for the pool as it is now."""
        if self.style == "loose" or self.newcomer:
            return Split(loose=self.pool)
        split = self.split if self.split.total else usual_split(self.pool)
        return (split.restored(self.pool, self.full) if self.style == "split" else split).fitted(self.pool, self.magic)

    def remembering(self, chosen: Split) -> Split:
        """What to keep of a choice. Taking the offer keeps the fuller split behind it; magic's dice stay special."""
        earlier = [self.split] if self.split.total or self.pool < self.most else []
        fuller = (*earlier, chosen.but(special=chosen.special + self.magic))
        return next((each for each in fuller if self.but(split=each).offered() == chosen), chosen)

    def refreshed(self) -> Self:
        """At the start of a round."""
        items = tuple(held.but(used=0) for held in self.items)
        who = self.but(chosen=False, bid=0, initiative=None, busy=False, newcomer=False, shield_used=0, items=items)
        return who.but(free=who.offered())

    def warding(self, use: Use) -> int:
        return max(0, self.shield - self.shield_used) if use in ("defence", "any") else 0

    def available(self, use: Use) -> int:
        """Free dice for that use, with those of a shield and of items."""
        return self.free.serving(use) + self.warding(use) + sum(held.free(use) for held in self.items)

    def holding(self, name: str) -> Held | None:
        return next((held for held in self.items if fold(held.name) == fold(name)), None)

    def bane_of(self, other: Combatant) -> bool:
        return any(answers_to(other, held.item.bane) for held in self.items)

    def veiled(self) -> Self:
        if self.hero:
            return self
        # What the dead carry is there for the taking.
        items = self.items if self.out else ()
        full = self.most - sum(held.item.dice for held in items)
        # As a fixed line, it is in no list of those who split.
        return Combatant.veiled(self).but(style="fixed", items=items, full=full)

    def carried(self, ids: Mapping[str, str]) -> Self:
        card = f"{self.card} (earlier)" if self.card else ""
        lasting = tuple(each for each in self.conditions if each.name not in (BURNING, ASLEEP, IN_COVER, WAITING))
        who = self.but(magic=0, shield=0, heading=None, inches=0, card=card, conditions=lasting)
        # Captivity that was only for the scene has lapsed with it.
        return who.but(out=bool(who.condition(CAPTIVE)) or not who.pool).refreshed()

    def gauges(self) -> tuple[Gauge, ...]:
        value, most = (self.pool, self.most) if self.sized else (None, None)
        return (Gauge(label="Dice", value=0 if self.dead else value, maximum=most),)

    def badges(self) -> tuple[str, ...]:
        names = [held.name for held in self.items]
        return (
            *(("new",) if self.newcomer and self.able else ()),
            *((f"shield {self.shield}",) if self.shield else ()),
            *(
                (f'{self.short}" to {self.heading}' if self.short else f"bound for {self.heading}",)
                if self.heading
                else ()
            ),
            *(name + f" ×{names.count(name)}" * (names.count(name) > 1) for name in dict.fromkeys(names)),
        )

    def fate(self) -> str:
        return "captured" if self.condition(CAPTIVE) else "out" if self.pool else "dead"

    def numbers(self) -> dict[str, Any]:
        free = {share: getattr(self.free, share) for share in ("movement", "combat", "special", "loose")}
        return {
            "dice": self.pool if self.sized else None,
            "max_dice": self.most if self.sized else None,
            "free": free,
            "used": self.used,
            "lost": self.lost,
            "burnt": self.burnt,
            "magic": self.magic,
            "shield": self.shield,
            "initiative": self.initiative,
            "items": [held.name for held in self.items],
        }

    def sheet(self, state: State) -> tuple[Section, ...]:
        gone = (("used", self.used), ("lost", self.lost), ("burnt", self.burnt), ("locked in magic", self.magic))
        line = {"split": "split each round", "fixed": f"always {self.split}", "loose": "used as needed"}[self.style]
        stats = (
            ("Pool", f"{self.pool} of {dice(self.most)}, {line}" if self.sized else "told by the first split"),
            ("Free", f"{self.free} (movement/combat/special)"),
            ("Gone", ", ".join(f"{number} {word}" for word, number in gone if number)),
            ("Falls at", count(self.hits, "hit") if self.hits else ""),
            ("Harmed only by", listed(self.harmed_by, "or")),
            ("Immune to", listed(self.immune)),
            ("Daunts", f"opponents lose their {dice(self.daunts, 'highest')}" if self.daunts else ""),
            ("Regenerates", f"{dice(self.regenerates)} a round" if self.regenerates else ""),
            ("Feeds", f"gains {dice(self.feeds)} for each victim" if self.feeds else ""),
            ("Strikes into", listed(self.strikes)),
            ("Captures", (self.captures or "").replace("-", " ")),
            ("Hunts", self.hunts or ""),
            ("Controlled by", "nobody" if self.wild else self.summoner or ""),
        )
        return (
            Section(title="Dice", lines=tuple(each for each in stats if each[1])),
            Section(title="Items", lines=tuple((held.name, held.item.describe()) for held in self.items)),
            Section(title="Powers", lines=tuple((power.name, power.describe()) for power in self.powers)),
        )


def fighters(state: State) -> list[Fighter]:
    return [who for who in state.present() if isinstance(who, Fighter)]


def standing(state: State) -> list[Fighter]:
    return [who for who in fighters(state) if who.able]


def fighting_heroes(state: State) -> list[Fighter]:
    """Those who can fight on with nobody's help. A sleeper is counted, since sleep can end."""
    heroes = (who for who in standing(state) if who.hero and not who.harmless)
    return [who for who in heroes if not (who.condition(CAPTIVE) or who.condition(UNCONSCIOUS))]


def acting(state: State) -> Fighter | None:
    return who if isinstance(who := state.acting, Fighter) else None
