"""Which sections are procedures for one task, and when that task arises. Titles are read as English."""

import re

from scopeatlas.ecosystems.registry import BY_TOOL
from scopeatlas.model.sections import Section
from scopeatlas.trim.guide import Guide
from scopeatlas.trim.subjects import shows_commands

# Every change has to decide whether it needs one of these, so all that is said of them stays.
RELEASE_NOTES = re.compile(r"(?i)\b(?:changesets?|changelogs?|release notes)\b")
TASKS = {
    r"releas(?:es?|ing)|publishing": "preparing or publishing a release",
    r"deploy(?:ing|ments?)?": "deploying",
    r"(?:pull request|pr) (?:descriptions?|body|templates?)": "writing the description of a pull request",
    r"troubleshooting|debugging": "something fails and the cause is not clear",
    r"code reviews?|reviewing": "reviewing code",
    r"triaging (?:an? )?(?:github )?(?:issues?|bugs?)": "triaging an issue or a bug report",
}
# Such a title may as well head facts about the system, which any task can need.
TOPIC = re.compile(r"(?i)\b(?:releases?|deployments?)$")
# Words that end a title and add nothing to its subject.
TRAILER = re.compile(r"(?i)(?: (?:workflows?|process|procedure|runbook|steps|guide\w*|rules|management|style|tips))+$")
ORDER = re.compile(r"(?i)(?:how to |steps? to |(?=(?:add|create|register|implement) (?:an?|new) ))(.+)")
ACTIVITY = re.compile(
    r"(?i)(?:adding|creating|registering|implementing|migrating|upgrading|updating|regenerating|rotating|setting up"
    r"|benchmarking|profiling|debugging|troubleshooting|deploying|releasing|publishing) \w"
)
# A title of these words alone is every task, or none.
VAGUE = frozenset(
    """a add adding agent an and bug bugs change changes code coding complete create creating dev development
    feature features fixing git how implement implementing issue issues it local making new on one task test
    testing tests the to with work working""".split()
)
REFERENCE = re.compile(r"(?i)cli|commands|usage")
LEAST_COMMANDS = 3
STEP = re.compile(r"(?i)[\s#*]*+(?:step )?\d+[.):]")
STAGE = re.compile(r"(?i)\W*(?:(?:step|phase) \d|\d+[.)] )")


def task_of(guide: Guide, section: Section) -> str | None:
    """When a procedure is needed, as the end of "Use when". None where its title cannot say."""
    title = TRAILER.sub("", re.sub(r"^\W+|\s*\(.*\)$", "", section.title).strip(": "))
    if any(RELEASE_NOTES.search(over.title) for over in guide.sections_over(section.start_line)):
        return None
    if tool := _tool_of(guide, section):
        return f"using the {tool} command"
    if order := ORDER.match(title):
        return f"you need to {_in_a_sentence(order[1])}" if _subject(title) else None
    if ACTIVITY.match(title):
        return _in_a_sentence(title) if _subject(title) else None
    has_steps = _has_stages(guide, section) or (_subject(title) and _has_steps(guide, section))
    if TOPIC.search(title) and not (has_steps or shows_commands(guide, section)):
        return None
    if known := next((when for words, when in TASKS.items() if re.fullmatch(rf"(?i)(?:{words})", title)), None):
        return known
    is_known = any(re.search(rf"(?i)\b(?:{words})\b", title) for words in TASKS)
    if not (is_known or has_steps):
        return None
    if re.match(r"\w+ing (?:an?|the|with|in|on|to|for|against|from) ", title):
        return _in_a_sentence(title)
    is_an_activity = re.search(r"(?i)\w (?:testing|debugging|troubleshooting|setup|deployment|migration)$", title)
    return f"doing {_in_a_sentence(title)}" if is_an_activity else None


def full_title(guide: Guide, section: Section) -> str:
    """ "CLI" alone could not name a skill."""
    tool = _tool_of(guide, section)
    return f"{tool} {section.title}" if tool else section.title


def _tool_of(guide: Guide, section: Section) -> str | None:
    """The program of which a section lists the commands, below a heading that is that program's name."""
    *_, above, _ = section, *guide.sections_over(section.start_line)
    lines = [line for fence in guide.fences_in(section.lines) for line in fence.text.splitlines() if line.strip()]
    is_a_reference = REFERENCE.fullmatch(section.title) and len(lines) >= LEAST_COMMANDS and above.level > 1
    is_one_tool = is_a_reference and above.title not in BY_TOOL and all(above.title in line.split() for line in lines)
    return above.title if is_one_tool else None


def is_one_procedure(guide: Guide, first: Section, second: Section) -> bool:
    """Whether two neighbours run the same command, or have titles on the same matter."""
    shared = (_words(first.title) & _words(second.title)) - (VAGUE - {"testing"})
    return bool(shared or _commands(guide, first) & _commands(guide, second))


def _commands(guide: Guide, section: Section) -> set[str]:
    spans = (span.text for block in guide.blocks_in(section.lines) for span in block.spans)
    lines = (line for fence in guide.fences_in(section.lines) for line in fence.text.splitlines())
    return {text.strip() for text in (*spans, *lines) if len(text.split()) > 3}


def _words(title: str) -> set[str]:
    return set(re.findall(r"\w+", TRAILER.sub("", title).lower()))


def _subject(title: str) -> set[str]:
    return _words(title) - VAGUE


def _in_a_sentence(title: str) -> str:
    """Without the capitals of a heading. A name such as `MCP` or `GitHub` keeps its own."""
    return re.sub(r"\b[A-Z][a-z]*\b", lambda word: word[0].lower(), title)


def _has_stages(guide: Guide, section: Section) -> bool:
    return sum(bool(STAGE.match(inner.title)) for inner in guide.sections_in(section.lines[1:])) >= 3


def _has_steps(guide: Guide, section: Section) -> bool:
    """Three numbered steps, of which some run or touch something. A name in backticks does neither."""
    steps = [block for block in guide.blocks_in(section.lines) if STEP.match(guide.lines[block.start_line - 1])]
    is_own = bool(steps) and guide.sections_over(steps[0].start_line)[-1] == section
    acting = (any(" " in span.text or guide.existing(span.text) for span in block.spans) for block in steps)
    concrete = sum(acting) + len(guide.fences_in(section.lines))
    return is_own and len(steps) >= 3 and 2 * concrete >= len(steps)
