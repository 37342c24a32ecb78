"""Settings in which a stale claim is seldom worth fixing, whatever its evidence. There it is only `info`."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.shells import COMMIT_SUBJECT, SHELLS
from scopeatlas.claims.sources import Source, first_line, is_for_copying
from scopeatlas.claims.stance import EXAMPLE_FOLLOWS, SENTENCE_END, prose_of
from scopeatlas.ecosystems.registry import BY_TOOL
from scopeatlas.model import paths
from scopeatlas.model.document import Block, Fence
from scopeatlas.repo.history import History

DATE = re.compile(
    r"(?<![\w/.-])(?:20\d\d-[01]\d(?:-[0-3]\d)?|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*+"
    r" (?:\d\d?, )?20\d\d)(?![\w/-])"
)
OF_A_STORY = re.compile(
    r"\b(?:incidents?|post-?mortems?|lessons? learn\w+|why this \w+ exists"
    r"|historical (?:bug|context|issue|note)s?|case stud\w+)\b"
)
A_WORKED_EXAMPLE = re.compile(r"(?i)/(?:worked[-_]examples?|case[-_]stud(?:y|ies))\b")
KEPT_AS_HISTORY = re.compile(r"\bhistorical (?:sections?|notes?)\b|\bkept (?:as|for) history\b")
BEFORE_A_CHANGE = re.compile(r"\bprior to #\d")
# The date of an entry leads it, stands in brackets after its title, or follows a word such as "Fixed".
DATED_OPENING = re.compile(rf"(?:^.{{0,25}}?|^\W*+\w+ed\b.*?|\([^()]*?){DATE.pattern}")
IN_THE_PAST_TENSE = re.compile(r"\b(?:was|were|had|did|broke|caused|went|took|shipped|avoided|turned out)\b")
LOG_ENTRY = re.compile(
    r"(?:added|updated|upgraded|migrated|bumped) (?!(?:as|by|in|on|at|to|when|with|via) |.*\b(?:is|are|must|should)\b)"
    r"|(?:v\d++|0)\.[\d.x]++: "
)
OF_ONE_EXAMPLE = re.compile(r"\b(?:example|sample|scenario|walkthrough)\b(?! (?:files?|apps?|projects?)\b)")
EXAMPLES_OF_A_KIND = re.compile(r"Example (?!files?|implementations?)[\w ]++:")
OF_SAMPLE_CODE = re.compile(r"\b(?:examples?|samples?|good|bad|templates?)\b")
LETTER_CASE = r"\b(?:pascal|camel|(?:upper_|screaming_)?snake|kebab|upper(?=_))[-_ ]?case\b"
# The words on naming, and then what leads to a list of examples.
OF_NAMING = re.compile(
    r"(?:(?:\bnaming\b|names?\b|[a-z][-_ ]?case\b).{0,100}"
    r"(?:\be\.g\.,?|such as|\blike|\(for example,?|for example,? (?:prefer|use))"
    r"|\b(?:prefer|use) .{1,40} names:) (?:\x01++,? (?:or )?)*+$"
    r"|\b(?:ends? (?:in|with)|(?:pre|suf)fixed with) $"
    rf"|{LETTER_CASE} (?:\(|[-\u2013\u2014] )(?:\x01++, )*+$"
)
# The cell before holds a pattern such as `Default*`, `*Config` or `UPPER_CASE`.
A_PATTERN_THEN = re.compile(rf"(?:^|\| )(?:\*[A-Z_]\w++|\w++\*|(?i:{LETTER_CASE})) \| (?:[\w.-]++, )*+$")
AN_AFFIX_THEN = re.compile(rf"(?:(?:\*\w++|\w\*) (?:pre|suf)fix|(?i:{LETTER_CASE})) \(e\.g\.,? (?:[\w.-]++, )*+$")
NAMING_TITLE = re.compile(r"(?i)(?:file )?naming(?: conventions?)?:?")
OF_WORDING = re.compile(r'(?:\be\.g\.|for example|such as)[,:]? ["\u201c]\w++ [^"\u201d]*+$')
A_GRADED_QUOTE = re.compile(r'[✅❌] ?["\u201c]\w++ [^"\u201d]*+$')
LABELLED_AS_WRONG = re.compile(
    r"(?i)(?:❌ ?(?:bad|wrong|incorrect)\b|(?:bad|wrong|incorrect):)(?!.*(?:✅|\b(?:good|right|correct|instead|use)\b))"
)
OF_LETTER_CASE = re.compile(LETTER_CASE)
ANOTHER_REPOSITORY = re.compile(
    r"\b(?:the|an?|our) (?!same|main|current|whole|entire|root|local|git|project|top|full|actual|real|target|user|new)"
    r"(?:[\w-]++|\x01++) repo\b(?![-/]| root)"
)
OF_INPUTS = re.compile(r"(?i)inputs?|arguments|prerequisites")
OF_AN_UPGRADE = re.compile(r"(?i)migrat|upgrad")
CALLS_A_SKILL = re.compile(r"\s*+(?:/[a-z][\w:-]++|@[a-z]++-[\w-]++) [\w\"@.-]")
IF_PRESENT = re.compile(
    r"\W*+(?:(?:if|when) (?:present|it exists)|(?:or )?create (?:it )?if (?:missing|absent|it does(?: not|n.t)))\b"
)
SHUNNING = re.compile(
    r"(?:instead of|rather than|never an?|(?:,|\u2014|with) no|[,\x01\u2014] not(?: static)?"
    r"|\x01 over|(?:not|n.t) assume(?: port)?) (?:\x01++ (?:/|or) )*+\x01?$"
)
LIKE_A_STRANGERS = re.compile(
    r"\b(?:similar to|like|as in|modell?ed on|inspired by|mirrors) [\w.-]++['\u2019]s $|\bin the upstream $"
)
MADE_UP_NAME = re.compile(r"(?:[Hh]ello|[Ff]oo|[Dd]ummy)(?:[A-Z][a-z]|_[a-z])")
IMPORT = re.compile(r"\s*+(?:import|from|use|using) ")
TO_ANOTHER_NAME = re.compile(r"[^\s`]{0,60}`? ?(?:→|[-=]>) ?[`\w]")
LONGEST_LEAD_IN, STORY_REACH = 250, 500
NAMES = ("symbol", "variable", "port", "route")
FEWEST_UNKNOWN_IN_FILE, FEWEST_UNKNOWN_IN_BLOCK = 6, 3


def _expected_absence(claim: Claim, block: Block) -> str | None:
    """It must be said wherever the block has the name."""
    places = [found.span() for found in re.finditer(re.escape(claim.text), block.text)]
    if not places:
        return None
    if claim.kind in ("path", "command") and all(IF_PRESENT.match(prose_of(block, end, end + 30)) for _, end in places):
        return "the text allows for its absence"
    if claim.kind == "path" and all(LIKE_A_STRANGERS.search(prose_of(block, start - 60, start)) for start, _ in places):
        return "the text gives it as another project's"
    if claim.kind in NAMES and all(SHUNNING.search(prose_of(block, start - 80, start)) for start, _ in places):
        return "the text names it as what not to use"
    return None


def _story_around(block: Block, offset: int, *, is_renamed: bool) -> str:
    """A passage may tell a story at one end, and give orders at the other. Only its own sentence excuses a rename."""
    before, after = prose_of(block, offset - STORY_REACH, offset), prose_of(block, offset, offset + STORY_REACH)
    opening = SENTENCE_END.split(prose_of(block, 0, STORY_REACH))[0]
    is_one_record = block.kind == "table-row" or DATED_OPENING.search(opening) or KEPT_AS_HISTORY.search(before + after)
    if is_renamed and not is_one_record:
        return SENTENCE_END.split(before)[-1] + SENTENCE_END.split(after)[0]
    return before + after


def _is_in_a_sample_import(claim: Claim, block: Block) -> bool:
    """An import after "for example" shows a way to write, and a name alone points to code."""
    spans = [span for span in block.spans if claim.text in span.text]
    leads = (prose_of(block, span.offset - 20, span.offset) for span in spans[:1] if IMPORT.match(span.text))
    return claim.kind in NAMES and any(lead.endswith(EXAMPLE_FOLLOWS) for lead in leads)


class Doubts:
    """Of the `claims` of one file, in the order of their places."""

    def __init__(self, source: Source, claims: Sequence[Claim], history: History) -> None:
        self._source = source
        self._claims = claims
        self._history = history

    def applied(self) -> Iterator[Claim]:
        for claim in self._claims:
            found = claim.staleness
            if found and found.is_firm and claim.kind != "link" and (doubt := self._doubt(claim, found)):
                yield claim.doubted(doubt)
            else:
                yield claim

    def _doubt(self, claim: Claim, found: Staleness) -> str | None:
        part = self._part(claim)
        if part is None or found.cause == "case":
            return None
        # The folder may have had a longer name, such as `template-v2`.
        if self._template and not claim.target.startswith(self._template):
            return "a template's guide speaks of the projects that are made from it"
        if self._is_a_record(claim, found, part):
            return "it stands in an account of the past"
        if self._shows_a_style(claim, found, part):
            return "it shows how to name things"
        label = part.text if isinstance(part, Block) else "".join(part.section[-1:])
        if claim.kind in NAMES and LABELLED_AS_WRONG.match(label):
            return "it stands in an example of a mistake"
        # "Do not assume port 3000" would say the opposite with today's port.
        if claim.kind == "port" and isinstance(part, Block) and (excuse := _expected_absence(claim, part)):
            return excuse
        # What is known to live on under another name is worth that name, even in an example.
        lives_on = found.replacement or found.cause in ("moved", "renamed")
        return None if lives_on else self._doubt_of_a_loss(claim, found, part)

    def _doubt_of_a_loss(self, claim: Claim, found: Staleness, part: Block | Fence) -> str | None:
        if isinstance(part, Block) and (excuse := _expected_absence(claim, part)):
            return excuse
        if isinstance(part, Block) and self._may_have_left_for_another_repository(claim, found, part):
            return "the passage speaks of another repository, to which it may have gone"
        if claim.kind == "symbol" and claim.text in self._inputs:
            return "it is one of this skill's own inputs"
        if claim.kind in ("tool", *NAMES) and self._is_generic:
            return "this skill names no file of this repository, and has not been edited since it was added"
        if claim.kind in ("command", "path") and self._is_a_manual_of_its_tool(claim):
            return "this skill is about that tool, and has not been edited since it was added"
        if claim.kind not in ("path", "name", *NAMES) and found.cause != "undefined":
            return None
        if claim.kind != "command" and self._is_an_example(claim, part):
            return "it stands in an example"
        if self._is_among_strangers(part):
            return "much that is named with it was never in this repository"
        if claim.kind not in ("path", "command") and self._is_named_as_old(claim, found):
            return "the text may name it as the old way"
        return None

    @cached_property
    def _template(self) -> str:
        file = self._source.file
        return paths.governed(file.path) if file.kind == "entry" and is_for_copying(file) else ""

    @cached_property
    def _parts(self) -> Sequence[Block | Fence]:
        return sorted((*self._source.blocks, *self._source.document.fences), key=first_line)

    def _part(self, claim: Claim) -> Block | Fence | None:
        passed = bisect_right(self._parts, claim.place.start_line, key=first_line)
        return self._parts[passed - 1] if passed else None

    def _headings(self, part: Block | Fence) -> str:
        """Without the title, which speaks of the whole file."""
        titles = [heading.text for heading in self._source.document.headings[:1] if heading.level == 1]
        return " | ".join(heading for heading in part.section if heading not in titles).lower()

    def _is_a_record(self, claim: Claim, found: Staleness, part: Block | Fence) -> bool:
        headings, offset = self._headings(part), max(part.text.find(claim.text), 0)
        prose = _story_around(part, offset, is_renamed=bool(found.replacement)) if isinstance(part, Block) else ""
        is_logged = isinstance(part, Block) and LOG_ENTRY.match(prose_of(part, 0, STORY_REACH))
        is_told = len(IN_THE_PAST_TENSE.findall(prose)) > 1 or OF_A_STORY.search(headings) or is_logged
        is_worked = self._source.file.kind == "bundled" and A_WORKED_EXAMPLE.search(self._source.path)
        is_dated = DATE.search(f"{headings} {prose}") or BEFORE_A_CHANGE.search(prose)
        return bool(is_told or is_worked or is_dated or KEPT_AS_HISTORY.search(prose))

    def _shows_a_style(self, claim: Claim, found: Staleness, part: Block | Fence) -> bool:
        if claim.kind not in ("symbol", "variable", "path") or not isinstance(part, Block):
            return False
        offset = max(part.text.find(claim.text), 0)
        lead_in = prose_of(part, offset - LONGEST_LEAD_IN, offset)
        # A path with folders also shows where things go.
        is_only_a_name = "/" not in claim.text or (found.cause == "deleted" and OF_LETTER_CASE.search(lead_in))
        above = self._source.document.block_text(part.lead)
        is_listed = lead_in.endswith("(") and any(map(NAMING_TITLE.fullmatch, (above, *part.section[-1:])))
        pattern = A_PATTERN_THEN if part.kind == "table-row" else AN_AFFIX_THEN
        follows_a_pattern = pattern.search(part.text, max(offset - LONGEST_LEAD_IN, 0), offset)
        return bool(is_only_a_name and (is_listed or follows_a_pattern or OF_NAMING.search(lead_in)))

    def _may_have_left_for_another_repository(self, claim: Claim, found: Staleness, block: Block) -> bool:
        """Only an author who edited the file after the loss can have meant that."""
        changes = self._history.changes_of(self._source.path)
        knows = not (found.since and changes) or changes[0] <= self._history.index_of(found.since)
        return claim.kind in ("path", "import", *NAMES) and knows and bool(ANOTHER_REPOSITORY.search(prose_of(block)))

    @cached_property
    def _inputs(self) -> set[str]:
        blocks = self._source.document.blocks if self._source.file.skill else ()
        entries = (one for one in blocks if one.group and one.section and OF_INPUTS.fullmatch(one.section[-1]))
        return {span.text for entry in entries for span in entry.spans[:1] if span.offset == 0}

    def _is_an_example(self, claim: Claim, part: Block | Fence) -> bool:
        """What an example imports or runs must work. In a guide, a list of examples points to files to learn from."""
        if isinstance(part, Block):
            offset = part.text.find(claim.text)
            is_worked = self._source.file.kind not in ("entry", "rule") and OF_ONE_EXAMPLE.search(self._headings(part))
            calls = (span.text for span in part.spans if CALLS_A_SKILL.match(span.text))
            is_an_argument = claim.kind == "path" and any(claim.text in call.split() for call in calls)
            is_quoted = OF_WORDING.search(prose_of(part, offset - LONGEST_LEAD_IN, offset))
            is_quoted = is_quoted or A_GRADED_QUOTE.search(part.text, max(offset - LONGEST_LEAD_IN, 0), offset)
            is_listed = claim.kind in NAMES and self._is_listed_as_a_sample(part)
            return bool(is_worked or is_listed or is_an_argument or is_quoted or _is_in_a_sample_import(claim, part))
        line = self._source.lines[claim.place.start_line - 1]
        is_an_argument = claim.kind != "name" and bool(CALLS_A_SKILL.match(line))
        if is_an_argument or (claim.kind == "symbol" and MADE_UP_NAME.match(claim.text)):
            return True
        lead = self._source.document.block_text(part.lead)
        if lead == "Examples:" and line.strip() == claim.text and "/" not in claim.text:
            return True
        if part.language in ("", "text") and COMMIT_SUBJECT.match(part.text):
            return True
        if part.language in SHELLS - {""} or (IMPORT.match(line) and f"// {claim.text}" not in part.text):
            return False
        return part.language in ("md", "markdown") or bool(OF_SAMPLE_CODE.search(self._headings(part)))

    def _is_listed_as_a_sample(self, block: Block) -> bool:
        is_a_guide = self._source.file.kind in ("entry", "rule")
        return not is_a_guide and bool(EXAMPLES_OF_A_KIND.fullmatch(self._source.document.block_text(block.lead)))

    @cached_property
    def _verdicts(self) -> Counter[tuple[int | None, bool]]:
        """How many claims are unknown and how many are or were real, by the first line of their part, and in all."""
        counted = Counter[tuple[int | None, bool]]()
        for claim in self._claims:
            if part := self._part(claim):
                counted.update((line, claim.verdict == "unchecked") for line in (first_line(part), None))
        return counted

    def _is_among_strangers(self, part: Block | Fence) -> bool:
        """Text on other projects, or on a made-up one, meets a name of this one by chance."""
        counted, line = self._verdicts, first_line(part)
        in_file = counted[None, True] >= max(FEWEST_UNKNOWN_IN_FILE, counted[None, False] / 2)
        in_part = counted[line, True] >= max(FEWEST_UNKNOWN_IN_BLOCK, counted[line, False])
        return in_part or (in_file and self._source.file.kind != "entry")

    @cached_property
    def _is_generic(self) -> bool:
        file = self._source.file
        if file.kind != "skill" or not self._history.is_as_added(file.path):
            return False
        ours = (claim for claim in self._claims if claim.kind == "path" and claim.verdict != "unchecked")
        return all("/" not in claim.name.strip("./") or claim.target.startswith(f"{file.skill}/") for claim in ours)

    def _is_a_manual_of_its_tool(self, claim: Claim) -> bool:
        """As a skill `turborepo` is for `turbo run lint`, and `vite-plugins` for `vite.config.ts`."""
        skill = paths.basename(self._source.file.skill or "")
        if claim.kind == "path":
            is_its_subject = claim.text.startswith(f"{skill.partition('-')[0]}.config.")
        else:
            tool = skill.removesuffix("repo")
            is_its_subject = tool in BY_TOOL and f"{tool} " in self._source.lines[claim.place.start_line - 1]
        return is_its_subject and self._is_generic

    def _is_named_as_old(self, claim: Claim, found: Staleness) -> bool:
        """In a guide to an upgrade, or in one that the very commit which removed the name edited."""
        history, path = self._history, self._source.path
        if found.since and history.index_of(found.since) in history.changes_of(path) and self._source.file.skill:
            return True
        following = self._source.document.text.split(claim.text)[1:] if OF_AN_UPGRADE.search(path) else ()
        return any(map(TO_ANOTHER_NAME.match, following))
