"""Characters that a model reads and a reviewer does not see."""

import re
from collections.abc import Iterator

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import at
from scopeatlas.model.wording import count, listing, shorten
from scopeatlas.parse.redact import redacted
from scopeatlas.rules.rule import Fault, Rule

ZERO_WIDTH = "\u180e\u200b-\u200f\u2060-\u2064\u3164\ufeff"
DIRECTION = "\u202a-\u202e\u2066-\u2069"
TAGS = "\U000e0000-\U000e007f"
SELECTORS = "\ufe00-\ufe0f\U000e0100-\U000e01ef"
SUSPECT = re.compile(f"[\x08\x1b{ZERO_WIDTH}{DIRECTION}{TAGS}\U000e0100-\U000e01ef]|[\ufe00-\ufe0d]")
PLAIN_BYTES = bytes(byte for byte in range(128) if byte not in b"\x08\x1b")
# The flags of England, Scotland and Wales are spelt in tag characters.
FLAG = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{4,6}\U000e007f")
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
CONCEALING = {
    "tags": (re.compile(f"[{TAGS}]"), "invisible tag characters, which a model reads as text"),
    "direction": (re.compile(f"[{DIRECTION}]"), "direction controls, which show text in another order than it is read"),
    "run": (
        re.compile(f"[{ZERO_WIDTH}]{{4}}|[{SELECTORS}]{{4}}"),
        "a run of invisible characters, which can encode text",
    ),
    "control": (re.compile("\x1b\\[8m"), "a terminal control that hides the text after it"),
}
# Emoji and many scripts need joiners and marks; between ASCII characters they do nothing.
STRAY = re.compile(f"(?<![^\x00-\x7f])[\x08\x1b{ZERO_WIDTH}]{{1,3}}(?![^\x00-\x7f]|``)")


def check(atlas: Atlas) -> Iterator[Fault]:
    for file, document in atlas.texts():
        # Dropping plain bytes first is several times quicker than searching the text.
        if not SUSPECT.search(document.text.encode().translate(None, PLAIN_BYTES).decode()):
            continue
        strays: dict[int, str] = {}
        for number, line in enumerate(FLAG.sub("", document.text).split("\n"), 1):
            if not SUSPECT.search(line):
                continue
            if fault := _concealed(file.path, number, line):
                yield fault
            elif stray := STRAY.search(line):
                strays[number] = f"U+{ord(stray[0][0]):04X}"
        if strays:
            names = listing(sorted(set(strays.values())))
            message = f"An invisible character ({names}) is on {count(len(strays), 'line')}, probably from a paste."
            yield Fault(message, [at(file.path, line) for line in strays], "stray", "Remove it.", (), "info", "stray")


def _concealed(path: str, number: int, line: str) -> Fault | None:
    for cause, (pattern, description) in CONCEALING.items():
        found = pattern.search(line)
        if not found or (cause == "direction" and RIGHT_TO_LEFT.search(line)):
            continue
        spelt = "".join(chr(ord(tag) - 0xE0000) for tag in CONCEALING["tags"][0].findall(line))
        return Fault(
            f"This line holds {description} (U+{ord(found[0][0]):04X} at column {found.start() + 1:,}).",
            [at(path, number)],
            cause,
            "Remove them, and find out how they got there.",
            [f"They spell: {shorten(redacted(spelt), 200)}"] if spelt.isprintable() and spelt else [],
            cause=cause,
        )
    return None


RULE = Rule("warning", check)
