"""What the rules say, as a recap says it. Each row is a pattern, and those of a table are tried in order."""

import re

from encounter_tui.engine.base.grammar import ADVERBS, plural_verb
from encounter_tui.store.save import Entry

_CHANGE = r"(?:(?:-?[0-9]+|unknown) → -?[0-9]+|already 0\b)"

_STORY_RULING = re.compile(
    r" (?:is|are) (?:[A-Z]|away\.|back\.|now called )|^The party rests|^A new day"
    r"| (?:leaves? the scene|parts? with [1-9]|gains?:|comes? upon:|learns? |now knows? )"
    r"| now ha(?:s|ve) (?!.*(?:Cover [0-9]|Morale [0-9]| D[0-9]|plain ground))"
)
"""The rulings that are events. Any other is bookkeeping, or an award, which is told at the scene's end."""

_BOOKKEEPING = re.compile(
    "|".join(
        (
            r"^(?:The GM |(?:Momentum|Doom) (?:is )?[0-9]|Reinforcements: |Reaction of |A trial: |A chase: )",
            r"^(?:Secret t|T)imer .*(?:: [0-9]+ rounds?| is stopped)",
            r"^(?:No attack follows|Area hits |Nobody is in |The blow lands |The scene is decided\.$)",
            r" (?:is|are) (?:no longer|still|immune to|as quick as|Sprinting|Recovering|Exploiting|Focus)",
            r" (?:lies? in wait|holds? back|seizes? the initiative|bids? for initiative|takes? the readied action)\b",
            r" (?:acts? on|splits?|banks?|buys?) [0-9]| (?:takes? Focus|uses? .* instead|opposes? with .*)\.$",
            r" (?:loses?|gains?) [0-9]+ rounds?\.| is \w+ range: |Complication is traded| is Fragile| back from magic",
            r" (?:takes? the lead, with|braves? the .* on the way|casts? for consequences|do(?:es)? nothing)",
            r"^[0-9]+ against [0-9]+: .* for [0-9]+ hits?|'s? [^:]+ is (?:damaged|notched)(?:: it .*|.*→.*)?\.$",
            r"^Surprise: |^A round of rest: | (?:notices? something|Retaliates?|recovers?(?:: .*)?)\.$",
            r" Protects? .* with | works\.$| (?:lies|ends) on [A-Z]| crew go(?:es)? from | goes [0-9]+ inch(?:es)?\.$",
            rf": Fortune {_CHANGE}\.$|: progress stays [^.]*\.$",
        )
    )
)
_PROMPT = re.compile(
    r"`|^(?:Passed over: |Complication in |Reaction of |The table .* has |A clue \(|No clue is left)"
    r"| gone when this turn ends| does nothing: "
)
"""A secret that only tells the GM what to do next."""

_REWORDED = tuple(
    (re.compile(pattern), words)
    for pattern, words in (
        (r"( (?:is|are) [A-Z].*?) (until the (start|end) of .* turn|for [0-9]+ rounds?|for the scene)\.$", r"\1."),
        (r", and (is|are) gone when this turn ends.*|, with [0-9]+ burnt\.$|(?<=mesmerized): .*", "."),
        (r" goes [0-9]+ inch(es)? to ", " reaches "),
        (r" goes [0-9]+ inch(?:es)?, and( is in .*, )[0-9]+\" ", r"\1"),
        (r"( shoots? at .*): ", r"\1 with "),
        (r"( uses? [^:(]*?)( \(.*\))?: (free|[0-9]+ (Momentum|Doom)).*", r"\1."),
        (r"(searche?s? .*) \(for .*\)", r"\1"),
        (r", as the GM will tell|, no Break|, freely, with numbers on that side", ""),
        (r", with [0-9]+ (die|dice)\b.*\.$|, [0-9]+\" off|, by [0-9]+(?=\.$)", ""),
        (r"^[0-9]+ against [0-9]+: a tie.*", "Neither gives way."),
        (r"^[0-9]+ against [0-9]+: | the Quick Contest(?=\.)", ""),
        (r"^Quick Contest: (.+?)'s? (.+ against )", r"\1 pits \2"),
        (r"^(.+?)'s? (.+) roll\.$", r"\1 rolls \2."),
        (r"^The (.+) stops (.+) in (.+)\.$", r"\2 is stopped in \3 by the \1."),
        (rf"(takes? [0-9]+)(: Resolve {_CHANGE}| off Resolve)", r"\1 mental damage"),
        (rf"(takes? [0-9]+)(: (Vigor|Structure) {_CHANGE}| off Vigor)", r"\1 damage"),
        (r"(takes?) .*= ([0-9]+ injury)", r"\1 \2"),
        (r"damage, ([0-9]+ (non-lethal )?(Wound|Trauma|Break))", r"damage and \1"),
        (r" (?:is|are) (?:hurt|shaken|damaged), ([0-9]+ (?:non-lethal )?(?:Wound|Trauma|Break))", r" takes \1"),
        (r"( takes? [0-9]+)?: ([0-9]+) falls?, 0 left", r" loses the last \2"),
        (r"( takes? [0-9]+)?: ([0-9]+) falls?, ([0-9]+) left", r" loses \2, with \3 left"),
        (r"( takes? [0-9]+)?: none falls", " loses nobody"),
        (r": progress [0-9]+ → ([0-9]+ of [0-9]+)", r" stands at \1"),
        (r"^Summoning [0-9]+ → ", "The summoning stands at "),
        (r": (Fatigue|Despair) [0-9]+ → ([0-9]+)", r" is at \2 \1"),
        (r"(gains?|finds?|comes? upon): ", r"\1 "),
        (r"^(.+ (?:learns?|now ha(?:s|ve)) [^:]+): .*", r"\1."),
        (rf" \([^()]*{_CHANGE}[^()]*\)|[:,] (?:[A-Z]\w* |dice )?{_CHANGE}(?: \([^()]*\))?", ""),
        (r",? (?:for|and) [0-9]+ (?:Momentum|Doom|MP|POW)\b| at D[0-9]+\b", ""),
        (
            r"\. [0-9]+ Complications?, for .*(?=\.)",
            "",
        ),
        (r"(?<![.!?…\"'”’)])$", "."),
    )
)

_VERBS = """
    Defends appears attacks balks blocks boards breaks casts changes chants charges clears climbs comes defends dies
    dodges does drops ends fails feeds fends fights finds flees frees fumbles gains gets gives goes grapples hands
    has helps hits holds is joins knows leads learns leaves lives looks loses makes misses moves obeys opens parries
    parts passes picks pits protects rams recovers resists rests retaliates ripostes rolls searches senses shoots
    spends sprints stands succeeds surrenders takes tests threatens throws ties treats tries turns uses waits wins
    withdraws withstands works
"""
"""A sentence's subject ends where one of these begins."""
_FORMS = (form for verb in _VERBS.split() for form in (verb, plural_verb(verb)))
_PREDICATE = re.compile(rf" {ADVERBS}(?:{'|'.join(_FORMS)})(?![\w'])")


def retold(entry: Entry) -> str:
    """An entry without its costs and its working, or nothing if that is all that it has."""
    text = entry.text
    if entry.kind in ("note", "secret"):
        return "" if text == "The scene is decided." or (entry.kind == "secret" and _PROMPT.search(text)) else text
    if _BOOKKEEPING.search(text) or (entry.kind == "ruling" and not _STORY_RULING.search(text)):
        return ""
    for pattern, words in _REWORDED:
        text = pattern.sub(words, text)
    return "" if re.search(_CHANGE, text) else text


def parted(sentence: str, names: frozenset[str]) -> tuple[str, str]:
    """Its subject and the rest. One whose subject is not plain to see is all the rest."""
    said = sentence.removesuffix(".")
    ends = [len(name) for name in names if said.startswith(name) and re.match(" (?!and )[a-z]", said[len(name) :])]
    told = said.partition(": ")[2]
    if not ends and any(told.startswith(name) and _PREDICATE.match(told, len(name)) for name in names):
        who, rest = parted(told, names)
        return (who, rest) if rest.startswith("flee") else ("", said)
    if not ends and (found := _PREDICATE.search(said)) and ": " not in said[: found.start()]:
        ends = [found.start()]
    return (said[: max(ends)], said[max(ends) + 1 :]) if ends else ("", said)
