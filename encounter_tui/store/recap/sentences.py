"""An action and all that came of it, as one sentence."""

import re
from collections.abc import Sequence

from encounter_tui.engine.text import listed

Clause = tuple[str, str]
"""A subject, which may be empty, and what is said of it."""

BLOW = re.compile("(?:attack|threaten|cast|riposte|shoot|ram|fire)s? ")
_SETBACK = re.compile(
    r"(?:miss|fail|fumble|balk)(?:e?s)?\b|(?:is|are) stopped|do(?:es)? not|never "
    r"|finds? nothing|can make nothing|makes? no way"
)
_FOILS = re.compile(r"(?:parr(?:y|ies)|dodges?|blocks?|fends?|resists?|withstands?|holds?|wins?)\b")
_AGAIN = re.compile(
    "(understands?|can make nothing of|comes? alongside|grapples?|reach(?:es)?|is aboard|masters?) (.+)"
)
_VERDICTS = {"Success": "succeeds", "Failure": "fails"}
_HARM = re.compile(r"takes? (?P<much>(?:no|[0-9]+) .*)|(?:is|are) (?:hurt|shaken|damaged)(?P<where> in the .*)?$")


def sentence(clauses: Sequence[Clause]) -> str:
    """The first clause is the deed. Each subject is named once, however much befalls them."""
    actor, deed = clauses[0]
    rest = list(clauses[1:])
    for fold in (_blow, _way, _helped, _attempt, _group_test):
        deed, rest = fold(actor, deed, rest)
    told: dict[str | int, list[str]] = {actor or 0: [deed]}
    for at, (who, said) in enumerate(rest, 1):
        if said not in (sayings := told.setdefault(who or at, [])):
            sayings.append(said)
    text = ""
    for key, sayings in told.items():
        who, said = key if isinstance(key, str) else "", _joined(sayings, doer=key == actor)
        whole = re.sub("^(?:The|A|Neither|Nobody) (?=[a-z])", lambda found: found[0].lower(), f"{who} {said}".lstrip())
        if not text:
            text = f"{who} {said}".lstrip()
        elif who and text.endswith(f" {who}"):
            text += f", who {said}"
        elif len(told) == 2 and who and actor and len(told[actor]) == 1:
            text += f", {'but' if _FOILS.match(said) or who == 'Neither' else 'and'} {whole}"
        else:
            text += f"; {whole}"
    return text if text.endswith(("!", "?", "…")) else f"{text}."


def _joined(sayings: Sequence[str], *, doer: bool) -> str:
    first, *rest = sayings
    if not rest:
        return first
    if doer and any(_SETBACK.match(said) or (BLOW.match(first) and _HARM.match(said)) for said in rest):
        return f"{first}, but {listed(sorted(rest, key=lambda said: not _SETBACK.match(said)))}"
    comma = "," * any(" and " in said or "," in said for said in sayings[:-1])
    return f"{', '.join(sayings[:-1])}{comma} and {sayings[-1]}"


# Each of these takes into the deed the clauses that only go on with it, and returns the deed with those that are left.


def _helped(actor: str, deed: str, rest: list[Clause]) -> tuple[str, list[Clause]]:
    helps = [(who, said) for who, said in rest if actor and re.match(f"helps? {re.escape(actor)}", said)]
    deed += f", helped by {listed(dict.fromkeys(who for who, _ in helps))}" if helps else ""
    return deed, [clause for clause in rest if clause not in helps]


def _blow(actor: str, deed: str, rest: list[Clause]) -> tuple[str, list[Clause]]:
    if not BLOW.match(deed):
        return deed, rest
    left, landed, dealt, defence, felled = list[Clause](), False, "", "", 0
    for who, said in rest:
        struck = bool(who) and who != actor and re.search(f" {re.escape(who)}(?![\\w']| [0-9])", deed) is not None
        if who == actor and (verdict := re.fullmatch("(hits?|miss(?:es)?) (.+)", said)) and verdict[2] in deed:
            landed = verdict[1].startswith("hit")
            left += [] if landed else [(who, verdict[1])]
        elif struck and said == "works":
            continue
        elif found := re.match("[Dd]efends? (with [^:,]+)", said):
            defence = f" {found[1]}"
        elif found := re.fullmatch(f"(fends?) off {re.escape(actor)}", said):
            left.append((who, f"{found[1]} it off{defence}"))
        elif struck and (found := re.match("loses? (?:the last )?([0-9]+|nobody)", said)):
            felled += int(found[1]) if found[1].isdigit() else 0
        elif struck and not dealt and not deed.endswith(f" {who}") and (found := _HARM.match(said)):
            landed, dealt = True, f" for {found['much']}" if found["much"] else found["where"] or ""
        else:
            left.append((who, said))
    if dealt.startswith(" for no ") and not left:
        dealt = ", to no effect"
    deed = re.sub("^attack", "hit", deed) if landed else deed
    return deed + "," * ("," in deed and dealt.startswith(" ")) + dealt + f", felling {felled}" * bool(felled), left


def _way(actor: str, deed: str, rest: list[Clause]) -> tuple[str, list[Clause]]:
    passed = [(who, said) for who, said in rest if who == actor and re.match("gets? past ", said)]
    left = [clause for clause in rest if clause not in passed]
    tried = re.match("(try|tries) to (move|sprint)", deed)
    if not (passed and tried) or any(who == actor and _SETBACK.match(said) for who, said in left):
        return deed, left if tried else rest
    ground = listed(dict.fromkeys(said.partition("past ")[2] for _, said in passed))
    return f"{tried[2]}{'s' * (tried[1] == 'tries')}{deed[tried.end() :]}, past {ground}", left


def _attempt(actor: str, deed: str, rest: list[Clause]) -> tuple[str, list[Clause]]:
    left = []
    for who, said in rest:
        who, said = (actor, _VERDICTS[said]) if not who and said in _VERDICTS else (who, said)
        if who == actor and re.fullmatch("pass(es)?|succeeds?", said) and re.match("tr(y|ies) to ", deed):
            deed = re.sub("^try", "manage", re.sub("^tries", "manages", deed))
        elif who == actor and (found := _AGAIN.fullmatch(said)) and re.search(f" {re.escape(found[2])}( of |$)", deed):
            left.append((who, f"{found[1]} it"))
        elif said != "is Grappled" and not (re.match("takes? no ", said) and any(each == who for each, _ in left)):
            left.append((who, said))
    return deed, left


def _group_test(actor: str, deed: str, rest: list[Clause]) -> tuple[str, list[Clause]]:
    """Its verdict says who took it, so the call, with its stakes, need not be told."""
    for at, (who, said) in enumerate(rest):
        skill, _, verdict = f"{who} {said}".lstrip().partition(": ")
        if not actor and verdict and deed.startswith(f"{skill} for "):
            return f"In a test of {skill}, {verdict.replace('; ', ', but ')}", rest[:at] + rest[at + 1 :]
    return deed, rest
