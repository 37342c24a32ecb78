"""Descriptions of skills, which are in every conversation and are all that an agent chooses a skill by."""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise

from scopeatlas.claims.skill_origins import is_written_by_a_tool
from scopeatlas.compare.prohibitions import SENTENCE_END, forbidding_sentences
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.chain import Chain
from scopeatlas.model.diagnostic import Edit
from scopeatlas.model.document import REDACTED, Document
from scopeatlas.rules.repairs.headers import key_lines, quoted, rewriting_key
from scopeatlas.trim.proposal import Proposal

MOST_CHARACTERS = 750
ENOUGH_CHARACTERS = 300
LEAST_SHED_BYTES = 150
# A longer description names enough for an agent to tell when it applies.
MOST_VAGUE_WORDS = 8
SAYS_WHEN = re.compile(
    r"(?i)\b(?:when\w*|if|before|after|during|while|trigger\w*|invoke\w*|activat\w+|proactively"
    r"|use[ds]? (?:\w+ ){0,2}(?:for|to|on|in|with|at|as)|(?:useful|ideal|best|required|applies) (?:for|to)"
    r"|for \w+ing|how to)\b"
)
# "Add a migration" is its own occasion.
NAMES_THE_TASK = re.compile(
    r"(?i)(?:add|analy[sz]e|audit|build|capture|check|convert|create|debug|deploy|explain|find|fix|generate|label"
    r"|manage|migrate|prepare|publish|refactor|review|route|run|set|summari[sz]e|update|upgrade|verify|write)"
    r"(?:e?s)?,? "
)
OCCASION = re.compile(r"(?i)^(?:also )?(?:use|trigger|invoke|activate|this includes)|\bwhen(?:ever)?\b")
# The agent must know these before it opens the skill.
LIMITS = re.compile(r"(?i)\b(?:not?|never|only|instead|rather|skip|except|unless|must|callers?)\b|n['\u2019]t\b")
LEANS = re.compile(r"(?i)^(?:\w+ )?(?:that|those|these|such|then|otherwise)\b")
ENGLISH = re.compile(r"(?i)\b(?:the|and|for|with|of|to|an?|from)\b|^[ -~]{0,40}$")


def descriptions(atlas: Atlas, chains: Mapping[str, Chain]) -> Iterator[Proposal]:
    listing: dict[str, list[str]] = {}
    for agent, chain in chains.items():
        for path in dict.fromkeys(
            entry.real_path for entry in chain.listed if entry.kind == "skill" and entry.is_described
        ):
            listing.setdefault(path, []).append(agent)
    for path, agents in listing.items():
        document = atlas.documents[path]
        text, file = document.header_text("description"), atlas.files.get(path)
        # A skill with a licence of its own was copied from elsewhere, and its next update would undo an edit.
        if not text or "license" in document.header or (file and is_written_by_a_tool(atlas, file)):
            continue
        first = document.header_line("description")
        lines = range(first, first + len(key_lines(document, "description")))
        outcomes = dict.fromkeys(agents, "is offered the skill by the new description")
        reason = f"This description has {len(text):,} characters, and is listed in every conversation."
        advice = f"About {ENOUGH_CHARACTERS} characters on what the skill does and when to use it."
        saved = len(text[ENOUGH_CHARACTERS:].encode())
        shorter = _shortened(document, Proposal("description", path, lines, reason, advice, saved, outcomes))
        says_when = SAYS_WHEN.search(text) or NAMES_THE_TASK.match(text) or document.header_text("when_to_use")
        if shorter.edits or len(text) > MOST_CHARACTERS:
            yield shorter
        elif not says_when and len(text.split()) <= MOST_VAGUE_WORDS and ENGLISH.search(text):
            reason = "This description does not say when to use the skill, and an agent chooses a skill by it."
            yield Proposal("description", path, lines, reason, 'The same, with "Use when …".', 0, outcomes)


def _shortened(document: Document, proposal: Proposal) -> Proposal:
    """With edits, where its own sentences say what and when in short. Those on how it works open the skill's text."""
    text, header = document.header_text("description"), document.frontmatter
    first, *rest = SENTENCE_END.split(" ".join(text.split()))
    details = [
        each for each in rest if not (OCCASION.search(each) or LIMITS.search(each) or forbidding_sentences(each))
    ]
    choosing = [first, *(each for each in rest if each not in details)]
    short, saved = " ".join(choosing), sum(len(each.encode()) + 1 for each in details)
    if not any(map(OCCASION.search, choosing)) or len(short) > ENOUGH_CHARACTERS or saved < LEAST_SHED_BYTES:
        return proposal
    if any(above in details and each in choosing and LEANS.match(each) for above, each in pairwise(rest)):
        return proposal
    is_one_paragraph = all(map(str.strip, key_lines(document, "description")))
    if REDACTED in text or not is_one_paragraph or header is None or header.end_line >= document.line_count:
        return proposal
    below = _below_the_title(document, header.end_line + 1)
    gap = "\n" if document.lines[below - 1].strip() else ""
    edits = [
        rewriting_key(proposal.path, document, "description", f"description: {quoted(short)}"),
        Edit("replace", proposal.path, below, 1, below, 1, f"\n{' '.join(details)}\n{gap}"),
    ]
    replacement = f"Its own sentences on what and when: '{short}' The others move into the skill's text."
    return proposal._replace(replacement=replacement, saved=saved, edits=edits)


def _below_the_title(document: Document, start: int) -> int:
    """`start` where the text has no title, or nothing else."""
    first = next((number for number in range(start, document.line_count) if document.lines[number - 1].strip()), None)
    return first + 1 if first and document.lines[first - 1].startswith("# ") else start
