"""Undoes what copying from a PDF, a wiki or a forum does to text."""

import html
import re
import unicodedata

BULLET, DIE, CELL, TITLE = "•", "§", "|", "#"
"""What every bullet, combat die, border of a table's cell and heading's mark becomes."""

_UNSHOWN = "\ue000-\uf8ff\ufffd□☐"
"""A book's own glyphs, and what stands for them where the font is missing."""
_STEPS = tuple(
    (re.compile(pattern, re.MULTILINE), instead)
    for pattern, instead in (
        (r"\r\n?|[\v\f\x85\u2028\u2029]", "\n"),
        (r"\x1b\[[0-9;?]{0,20}[A-Za-z~]|\xad\n?|[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]", ""),
        (r"(?<=[■▪◼◾▶])\ufe0f", ""),
        (r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]", " "),
        (r"â€[“”]|âˆ’|[\u2010-\u2015\u2212\u2043]", "-"),
        (r"â€¢", BULLET),
        (r"Â(?=[§ ])", ""),
        (r"[‘’]", "'"),
        (r"[“”„]", '"'),
        # Markdown, BBCode and HTML
        (r"(?i)<br ?/?>|</(?:p|li|tr|div|h[1-6])>", "\n"),
        (r"(?i)<li>|\[\*\]", BULLET),
        (r"(?i)</t[dh]>|\t", CELL),
        (r"(?i)</?(?:[biup]|em|strong|[uo]l|li|t[rdh]|table|tbody|thead|div|span|h[1-6])(?: [^<>\n]{0,200})?>", ""),
        (r"(?i)\[/?(?:[biu]|size|color|list|quote|code|center|spoiler)(?:=[^\]\n]{0,40})?\]", ""),
        (r"\[([^\[\]\n]{1,80})\]\(https?://[^()\s]{1,300}\)", r"\1"),
        (r" {2,}", " "),
        (r"^(?: ?>)++|^ ?```\w*|\*\*++|__++|'''|`", ""),
        (r"(?<![\w*])([*_])(?=[^\W\d])([^*_\n]{1,80})\1(?!\w)", r"\2"),
        (r"^[ |:=+-]{3,}+(?:\n|\Z)", lambda rule: "" if re.search("--|==|:-|-:", rule[0]) else rule[0]),
        (r"^ ?(?:#{1,6}|={2,6}) ?([^\n=]{1,200}+)=*+", rf"{TITLE} \1"),
        (r" ?\|[| ]*+", lambda cells: f" {CELL} " * cells[0].count(CELL)),
        (r"^[ |]++|(?<![ |])[ |]++$", ""),
        # The combat die, and bullets
        (rf"(?<=[0-9]) ?(?:[§{_UNSHOWN}](?![{_UNSHOWN}])|[\[({{]?(?i:cd|dc|combat dic?e)\b[\]}}]?)", DIE),
        (rf"[■▪◼◾●•‣◦○◆♦►▶➢❖·∙{_UNSHOWN}][ ■▪◼◾●•‣◦○◆♦►▶➢❖·∙{_UNSHOWN}]*+", f"{BULLET} "),
        (r"^(?:[*+-]|[0-9]{1,2}[.)]) (?=[^\W\d]|\")", f"{BULLET} "),
        (r"(?<=[a-z]{2})-\n(?=[a-z]{2})", ""),
        (r" {2,}", " "),
        (r"\n{3,}", "\n\n"),
    )
)
_TYPESET = re.compile("[\xa0\u2000-\u200a\u202f\u3000\ufb00-\ufb06\uff01-\uff5e\U0001d400-\U0001d7ff]+")
"""Odd spaces, ligatures, and wide or bold letters."""
_WRAPPED_DIE = re.compile(r"(?<=[0-9]) ?\((?:cd|dc)\)", re.IGNORECASE)


def cleaned(text: str) -> str:
    """Plain lines with single spaces, and one sign each for a dash, a bullet and the combat die."""
    text = re.sub(r"&#?\w{2,8};", lambda entity: html.unescape(entity[0]), text)
    text = _TYPESET.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text.replace("â€™", "'"))
    text = _WRAPPED_DIE.sub(DIE, unicodedata.normalize("NFC", text))
    for pattern, instead in _STEPS:
        text = pattern.sub(instead, text)
    return text.strip()


def flowed(text: str) -> str:
    """On one line, as prose."""
    text = re.sub(r"(?<=\w[+-])\n|\n(?=[+-][0-9])", "", text)
    return " ".join(text.replace(DIE, " cd").split())


def recased(name: str) -> str:
    """A heading in capitals, as a name is written."""
    if not name.isupper():
        return name
    words = re.sub(r"(?<![\w'])\w", lambda first: first[0].upper(), name.lower())
    words = re.sub(r"\b(?:I[iv]|Iii|Vi{1,3})\b", lambda numeral: numeral[0].upper(), words)
    return re.sub(r"(?<= )(?:Of|The|And|In|From|To|A)(?= )", lambda small: small[0].lower(), words)
