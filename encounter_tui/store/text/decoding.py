"""Bytes into text, in whatever encoding and with whatever line ends a person's editor saved them."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase
from itertools import chain

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_END_OF_FILE = "\x1a"


def text(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with every line end as LF. Raises UnicodeDecodeError."""
    encoding = _wide(data)
    whole = data.decode(encoding) if encoding else _narrow(data)
    # A run of CRs is taken whole, or each of them would start a new search for the LF.
    ended = re.sub("\r+\n?", lambda run: "\n" if run[0][-1] == "\n" else "\n" * len(run[0]), whole)
    return ended.removesuffix(_END_OF_FILE)


def lines(stream: BufferedIOBase) -> Iterator[tuple[int, str]]:
    """The same, numbered, without waiting for anything past a line's end. What is not text stays unreadable."""
    chunks, start = iter(partial(stream.read1, 65536), b""), b""
    for chunk in chunks:
        start += chunk
        if len(start) >= (4 if start[:2] in (codecs.BOM_UTF16_LE, b"\0\0") else 2):
            break
    encoding = _wide(start)
    # Latin-1 keeps each byte, until there is a whole line to tell UTF-8 from Windows-1252 by.
    pieces = codecs.iterdecode(chain([start], chunks), encoding or "latin-1", _UNREADABLE)
    for number, line in _split(pieces):
        yield number, (line if encoding else _line(line.encode("latin-1"))).removesuffix(_END_OF_FILE)


def _wide(data: bytes) -> str | None:
    """The encoding, if its characters take more than a byte."""
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    if marked is None and b"\0" in data[:2]:
        return "utf-16-be" if data[0] == 0 else "utf-16-le"
    return marked


def _narrow(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        mixed = not data.decode("utf-8", "ignore").isascii()
        if mixed or "\ufffd" in (western := data.decode("cp1252", "replace")):
            raise
        return western


def _line(data: bytes) -> str:
    try:
        return _narrow(data)
    except UnicodeDecodeError:
        return data.decode("utf-8-sig", "surrogateescape")


def _split(pieces: Iterator[str]) -> Iterator[tuple[int, str]]:
    """A CR ends its line at once. Only what follows says whether its run was one line end or several."""
    number, returns = 1, 0
    line: list[str] = []
    for piece in pieces:
        for token in re.findall("\r+|\n|[^\r\n]+", piece):
            if token[0] not in "\r\n":
                number, returns = number + returns, 0
                line.append(token)
                continue
            if line:
                yield number, "".join(line)
                line.clear()
            number, returns = (number + 1, 0) if token == "\n" else (number, returns + len(token))
    if line:
        yield number, "".join(line)


def _unreadable(error: UnicodeError) -> tuple[str, int]:
    """A lone surrogate, for which a command is refused. `surrogateescape` has none for the low bytes of UTF-16."""
    assert isinstance(error, UnicodeDecodeError)
    return "\udcff", error.end


_UNREADABLE = "encounter-unreadable"
codecs.register_error(_UNREADABLE, _unreadable)
