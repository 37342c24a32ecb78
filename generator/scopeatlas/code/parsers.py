"""The subcommands and long flags that a file declares, in the ways of the usual argument parsers."""

import re

# Each of these gives the name in its first group. They are compiled on use, since most runs meet no parser.
FLAGS = (
    # argparse, Click, Commander, and code that compares the arguments itself
    r"""(?:rgument|ption|lag|includes|indexOf|has)\(\s*+(?:['"]-\w['"],\s*+)?['"](?:-\w, )?--([a-z][\w-]*+)""",
    r"""(?:case|when|==) ['"]--([a-z][\w-]*+)""",
    r"""["']--([a-z][\w-]*+)["'] (?:in |=>)""",
    # A shell's `case`
    r"^[ \t]*+(?:-\w ?\| ?)?--([a-z][\w-]*+)(?:=\*)?(?: ?\| ?-[\w=*-]++)*+\)",
    # Go's `flag`, Cobra and yargs
    r"""(?:[Ff]lags?(?:\(\))?|fs)\.[A-Z]\w++\((?:&[\w.]++, )?"([a-z][\w-]*+)",""",
    r"""\.option\(\s*+['"]([a-z][\w-]*+)['"]""",
    # clap and Typer
    r"#\[(?:arg|clap)\([^\]]{0,200}?\blong(?! ?=)[^\]]{0,200}+\]\s*+(?:pub(?:\(crate\))? )?([a-z]\w*+):",
    r"^[ \t]++([a-z]\w*+): [^\n]{0,80}?typer\.Option\(",
)
SUBCOMMANDS = (
    r"""(?:add_parser|\.command|\.group)\(\s*+(?:name ?= ?)?['"]([a-z][\w:-]*+)['" ]""",
    r"""^[ \t]++Use: ++"([a-z][\w:-]*+)[" ]""",
    r"""(?:cmd|ommand|argv?\[\d\]|args\[\d\]) ===? ['"]([a-z][\w:-]*+)['"]""",
)
# Click and Typer name a command for its function.
DECORATED = re.compile(
    r"""\.(?:command|group)\((?!\s*+(?:['"]|name ?=))[^\n]{0,200}+\n(?:[@ )][^\n]*+\n){0,60}+"""
    r"(?:async )?def ([a-z]\w*?)(?:_cmd|_command|_group|_grp)?\("
)
SHELL_CASE = re.compile(r"""^[ \t]*+"?([a-z][\w:-]*+(?:"? ?\| ?"?[\w:-]++)*+)"?\)""", re.M)
SWITCH = re.compile(r"""(?:switch|match) \(?[\w.]*?(?:cmd|ommand|[aA]rgv?s?\[\d\])\b""")
SWITCH_CASE = re.compile(r"""^[ \t]*+case ['"]([a-z][\w:-]*+)['"]""", re.M)
CLAP_ENUM = re.compile(
    r"Subcommand[^\]\n]{0,80}+\]\n(?:[#/][^\n]*+\n){0,20}+[^\n]{0,20}?enum \w++ \{\n((?:(?: [^\n]*+)?\n)*+)\}"
)
CLAP_VARIANT = re.compile(r"^    ([A-Z]\w*+)", re.M)


def declared_arguments(text: str) -> set[str]:
    """As they are typed, where that is one word. A flag has its dashes."""
    text = text.replace("\r\n", "\n")
    found = {f"--{name}" for pattern in FLAGS for name in re.findall(pattern, text, re.M)}
    found.update(name for pattern in SUBCOMMANDS for name in re.findall(pattern, text, re.M))
    found.update(name.replace("_", "-") for name in DECORATED.findall(text))
    if "esac" in text:
        found.update(name.strip('" ') for names in SHELL_CASE.findall(text) for name in names.split("|"))
    if SWITCH.search(text):
        found.update(SWITCH_CASE.findall(text))
    found.update(name.lower() for body in CLAP_ENUM.findall(text) for name in CLAP_VARIANT.findall(body))
    return found
