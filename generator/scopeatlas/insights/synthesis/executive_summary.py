"""Two or three plain sentences: the state of the repository, then what to fix first."""

import re
from collections.abc import Sequence

from scopeatlas.insights.synthesis.inputs import Report, claims_of, context_report, has_no_context
from scopeatlas.insights.synthesis.merge import Finding
from scopeatlas.insights.taxonomy import CATEGORIES, LEVELS, SOURCES
from scopeatlas.model.data import strings
from scopeatlas.model.safe_text import message_for_markdown
from scopeatlas.model.wording import count, listing

MOST_WORDS = 60
LONGEST_TITLE = 24
FEW_FAULTS = 5
CONTEXT_SOURCES = frozenset({"agent_context", "context_inventory"})
GENERAL_STATES = {
    "blocked": "Serious problems keep agents from working reliably in this repository.",
    "constrained": "Agents can work in this repository, but avoidable problems hold them back.",
    "productive": "Little holds agents back in this repository.",
}
PREFIXES = "|".join(("F", *CATEGORIES, *(source.prefix for source in SOURCES.values())))
# A code or id, with any short aside in brackets that holds it.
CODE = re.compile(rf"(?:[(\[][^()\[\]]{{0,40}}\b(?:{PREFIXES})-\d+[^()\[\]]{{0,40}}[)\]]|\b(?:{PREFIXES})-\d+\b):?")
# Words that start our titles and are no names, so that they lose their capital inside a sentence.
COMMON_START = re.compile(r"(?:A|An|The|No|One|Some|Agents?|Users|Reviewers|Instructions|Changes)\b(?! Code)")


def executive_summary(level: str, findings: Sequence[Finding], reports: Sequence[Report]) -> str:
    defects = [finding for finding in findings if finding.insight.impact >= LEVELS["medium"]]
    if has_no_context(reports):
        others = [finding for finding in defects if finding.insight.subcategory != "KCG-101"]
        sentences = [
            "No agent context was found, so coding agents start here with no instructions.",
            "Begin with an `AGENTS.md` that gives the layout and the commands to build and test.",
            *(f"Apart from that, {_clause(finding)}." for finding in others[:1]),
        ]
    else:
        sentences = [_state(level, defects, reports), *_themes(defects, findings, reports)]
    if len(" ".join(sentences).split()) > MOST_WORDS:
        sentences = sentences[:2]
    return message_for_markdown(" ".join(sentences))


def _state(level: str, defects: Sequence[Finding], reports: Sequence[Report]) -> str:
    """The agent context is the subject only when it is what the verdict rests on."""
    context = context_report(reports)
    if context is None or any(CONTEXT_SOURCES.isdisjoint(finding.sources) for finding in defects[:1]):
        return GENERAL_STATES[level]
    if level != "productive":
        return f"{_subject(context)} needs {'urgent repair' if level == 'blocked' else 'attention'}."
    if any(finding.insight.subcategory == "KCG-101" for finding in defects):
        return f"{_subject(context)} lacks an entry point."
    if (claims := claims_of(reports)) and claims.is_thin and not defects:
        why = "little of what it says could be checked" if claims.unchecked else "it says little that can be checked"
        return f"{_subject(context)} shows no fault, but {why}."
    if defects and claims and claims.stale > claims.holds:
        return f"{_subject(context)} is out of date: most of the claims that could be checked are stale."
    faults = sum(len(finding.insight.diagnostic_ids) or 1 for finding in defects)
    is_minor = not context.number("error_diagnostics") and all(one.insight.impact < LEVELS["high"] for one in defects)
    if faults <= FEW_FAULTS and is_minor:
        slips = ", with only small slips" if faults > 1 else ""
        return f"{_subject(context)} is well kept{slips}."
    return f"{_subject(context)} is {'sound overall, with some repairs due' if len(defects) < 6 else 'due a clean-up'}."


def _subject(context: Report) -> str:
    own, shipped = context.number("agent_files") or 0, context.number("shipped_files") or 0
    agents = strings(context.metrics.get("agents_in_use"))
    audience = f" for {listing(agents) if len(agents) <= 3 else count(len(agents), 'agent')}" if agents else ""
    catalogue = f", {'mostly' if own else 'only'} files shipped to other repositories," if shipped > own else ""
    return f"The agent context{audience}{catalogue}"


def _themes(defects: Sequence[Finding], findings: Sequence[Finding], reports: Sequence[Report]) -> list[str]:
    if defects:
        opening = "Most pressing" if defects[0].insight.impact >= LEVELS["high"] else "Fix first"
        return [f"{opening}: {_clause(defects[0])}.", *(f"Next: {_clause(finding)}." for finding in defects[1:2])]
    if findings:
        return ["Nothing needs repair; what follows is advice.", f"Worth a look: {_clause(findings[0])}."]
    read = list(dict.fromkeys(SOURCES[report.source].title for report in reports))
    return [f"Nothing to fix was found in the {listing(read, len(read))}."]


def _clause(finding: Finding) -> str:
    """A title made fit for the middle of a sentence. Another tool's title may hold codes, or run on."""
    title = re.sub(r"(?<=\w)[.!?]\s+(?=[A-Z])", "; ", CODE.sub("", finding.insight.title))
    words = title.split() or CATEGORIES[finding.insight.category].lower().split()
    clause = " ".join(words[:LONGEST_TITLE]).rstrip(".!?:;,") + ("…" if len(words) > LONGEST_TITLE else "")
    clause = clause[0].lower() + clause[1:] if COMMON_START.match(clause) else clause
    return f"{clause}, in a model's judgement" if finding.is_judgement else clause
