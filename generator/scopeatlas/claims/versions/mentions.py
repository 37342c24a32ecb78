"""Finds the words that give a product's version, and tells whether they speak of today."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.sources import Source
from scopeatlas.claims.stance import prose_of
from scopeatlas.model.document import Block

Version = tuple[int, ...]
STATEMENT = re.compile(
    r"(?<![\w@/.-])(?P<name>(?:@[\w-]++/|TanStack )?[A-Za-z][\w-]*+(?:\.js| CSS| ORM| Boot| Router| Native)?|\.NET)"
    r"(?:@|:? \(?| \| )(?:version:? \(?|SDK |(?:is )?pinned (?:to|at) )?"
    r"(?P<sign>>= ?|≥ ?|[v^~])?(?P<number>\d{1,3}(?:\.\d{1,3}){0,2})(?:\.x)?"
    r"(?P<open>\+| (?:or|and) (?:later|higher|newer|above))?"
    r"(?![\w%/-]|[.,]\d|:\w| (?:to|vs)\b| (?:and|or) v?\d|, \d++\.\d| ?[→\u2013])"
)
EDITION = re.compile(r"""(?i)\bedition\W{1,5}(20(?:1[58]|2[147]))\b(?!\+)|\b(20(?:1[58]|2[147])) edition""")
TARGET_FRAMEWORK = re.compile(r"(?:net(?<![\w./]net)(\d\d?\.0)|ASP\.NET Core (\d\d?(?:\.0)?))(?![\w+]|\.\d)")
RUST = re.compile(r"\b(?:Rust|MSRV|Cargo)\b")
# As Laravel Boost lists them.
LISTED_PACKAGE = re.compile(r"([\w@/.-]++) \([A-Z_]++\) - v(\d{1,3})")
ABOUT_ANOTHER_TIME = re.compile(
    r"(?i)\b(?:since|until|before|after|from|in|through|starting|prior"
    r"|stabili[sz]ed|introduced|migrat\w+|upgrad\w+|support\w*|compat\w+|as of|alias)\b"
)
# "`synctest` (Go 1.24+)" and "if `go >= 1.25`" say since when there is such a thing.
OF_A_FEATURE = re.compile(r"(?:\x01(?: \w++)? \(|\b(?:if|on|when|with|for) |\blatest [\w ]*+)$")
# So does "b.Loop() for benchmarks (Go 1.24)".
AFTER_A_CALL = re.compile(r"\w\(\)[^()]*+\($")
FEATURE = re.compile(
    r" (?:built-?in|syntax|style|idioms|features?|generics|typing|type (?:hints|declarations)"
    r"|(?:\w++ )?patterns?|compatible|provides|adds|has|supports|allows|scopes|makes|changed|moved|removed|made)\b"
)
ORDER_AFTER = re.compile(r"(?i): (?:do not|don't|no need|never|use|prefer|avoid)\b")
NEWS = re.compile(r"(?i) (?:\w++ )?(?:release notes|features|changelog|introduced|added|breaks)\b|['\u2019]s ")
IN_AN_EXAMPLE = re.compile(r"\((?:e\.g\.|for example),? (?:\w++ ){2}[^()]*+$")
HAS_ENDED = re.compile(
    r"(?i)(?: and \w++ [\d.]++)? (?:is|are|has reached) (?:EOL|end.of.life|deprecated|unsupported)\b"
)
# The number belongs to an interface that has the package's name.
OF_AN_INTERFACE = re.compile(r" (?:schema|spec|specification|protocol|format)\b")
# "Next 3 steps" counts something.
COUNTED_NOUN = re.compile(r" (?:[a-z]+s|more|other|of)\b")
UNIT = re.compile(r" (?:spaces?|tabs?|char\w*|col\w*|lines|files|workers|threads|tests|m?s|sec\w*|min\w*|[KMG]B)\b")
A_COUNT = re.compile(r"(?::? \(?~| \()\d++ (?!or |and )[a-z]")
OF_ANY_PRODUCT = ("API", "SDK", "CLI", "UI")
# A package of such a name is a client or a parser, with numbers of its own.
SERVERS_AND_STANDARDS = frozenset(
    """postgres postgresql mysql mariadb sqlite sqlite3 redis valkey mongodb mongo elasticsearch opensearch kafka nats
    rabbitmq clickhouse cassandra neo4j memcached docker kubernetes k8s nginx minio
    uuid yaml toml semver oauth openapi swagger mqtt amqp""".split()
)
DIGIT = re.compile(r"[0-9]")


class Stated(NamedTuple):
    seen: Sighting
    name: str
    is_minimum: bool
    is_plain: bool
    is_a_server: bool = False

    @property
    def version(self) -> Version:
        """Java 1.8 is Java 8."""
        is_java = self.name.lower() in ("java", "jdk")
        return tuple(map(int, (self.seen.text.removeprefix("1.") if is_java else self.seen.text).split(".")))

    @property
    def is_a_label(self) -> bool:
        """As in "weak references (Go 1.24)"."""
        text, start = self.seen.part.text, self.seen.offset
        return text.endswith(f"({self.name} ", 0, start) and text.startswith((")", "+)"), start + len(self.seen.text))


def versions_in(source: Source) -> Iterator[Stated]:
    if not source.is_instruction or source.needs_history:
        return
    for block in source.document.blocks:
        if entry := LISTED_PACKAGE.fullmatch(block.text):
            yield Stated(Sighting(source, block, entry.start(2), entry[2]), entry[1], False, True)
        yield from _editions(source, block) if "dition" in block.text else ()
        if not DIGIT.search(block.text):
            continue
        yield from _target_frameworks(source, block)
        for match in STATEMENT.finditer(block.text):
            name, number = match["name"], match["number"]
            is_a_namesake = OF_AN_INTERFACE.match(block.text, match.end()) and "@" not in match[0]
            if name in OF_ANY_PRODUCT or number == "0" or is_a_namesake:
                continue
            if block.text.endswith(("SDK ", "SDK for "), 0, match.start()):
                continue
            # In "A + B | 1 + 2", the first number is not B's.
            if " | " in match[0] and block.text.endswith((" + ", " & ", " / "), 0, match.start()):
                continue
            is_bare = not (match["sign"] or match["open"] or "." in number or "@" in match[0])
            if is_bare and (name.islower() or name in ("Next", "Go")) and COUNTED_NOUN.match(block.text, match.end()):
                continue
            is_a_quantity = (is_bare or match["sign"] == "~") and UNIT.match(block.text, match.end())
            if is_a_quantity or A_COUNT.match(block.text, match.end("name")):
                continue
            if is_bare and _ends_a_command(Sighting(source, block, match.start(), name)):
                continue
            is_minimum = bool(match["open"]) or (match["sign"] or "v")[0] in ">≥"
            is_dated = bool(ABOUT_ANOTHER_TIME.search(block.text, max(match.start() - 30, 0), match.start()))
            is_dated = (
                is_dated or (is_minimum and _dates_a_feature(block, match)) or _tells_what_it_brought(block, match)
            )
            is_plain = not is_dated and not (is_bare and name in ("next", "go"))
            is_a_server = name.lower() in SERVERS_AND_STANDARDS and "@" not in match[0]
            yield Stated(
                Sighting(source, block, match.start("number"), number), name, is_minimum, is_plain, is_a_server
            )


def _editions(source: Source, block: Block) -> Iterator[Stated]:
    for match in EDITION.finditer(block.text):
        year, before = match.lastindex or 0, block.text[max(match.start() - 30, 0) : match.start()]
        if not before or RUST.search(before):
            is_plain = not ABOUT_ANOTHER_TIME.search(before)
            yield Stated(Sighting(source, block, match.start(year), match[year]), "Rust edition", False, is_plain)


def _target_frameworks(source: Source, block: Block) -> Iterator[Stated]:
    for match in TARGET_FRAMEWORK.finditer(block.text):
        is_plain = not ABOUT_ANOTHER_TIME.search(block.text, max(match.start() - 30, 0), match.start())
        number = match.lastindex or 0
        yield Stated(Sighting(source, block, match.start(number), match[number]), ".NET", False, is_plain)


def _ends_a_command(name: Sighting) -> bool:
    """As in "run `make check` 3 times"."""
    span = name.span
    return span is not None and span.text.endswith(f" {name.text}")


def _dates_a_feature(block: Block, statement: re.Match[str]) -> bool:
    before = prose_of(block, statement.start() - 30, statement.start())
    is_marked = OF_A_FEATURE.search(before) or FEATURE.match(block.text, statement.end())
    is_a_condition = statement.start() == 0 and ORDER_AFTER.match(block.text, statement.end())
    return block.text.startswith(("If ", "When ")) or bool(is_marked or is_a_condition)


def _tells_what_it_brought(block: Block, statement: re.Match[str]) -> bool:
    before = block.text[max(statement.start() - 120, 0) : statement.start()]
    dates_a_call = block.text.startswith(")", statement.end()) and AFTER_A_CALL.search(before)
    is_a_case = before.endswith(("For ", "On ", "With ")) and block.text.startswith(",", statement.end())
    is_aside = IN_AN_EXAMPLE.search(before) or HAS_ENDED.match(block.text, statement.end())
    return bool(dates_a_call or is_a_case or is_aside or NEWS.match(block.text, statement.end()))
