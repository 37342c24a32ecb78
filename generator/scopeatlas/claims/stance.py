"""Whether a sentence states that something exists. It reads English only."""

import re
from bisect import bisect_left
from functools import lru_cache
from operator import attrgetter
from typing import Literal

from scopeatlas.model.document import Block, Document, Fence

# `gone`: said to be no more, or to be in another repository.
# `denied`: not to be used. `created`: the reader is to make it.
# `tentative`: an example, or an if. `unread`: in another language.
Stance = Literal["stated", "gone", "denied", "created", "tentative", "unread"]

SENTENCE_END = re.compile(r"(?<!e\.g)(?<!i\.e)(?<!etc)(?<!vs)[.!?;] | \| ")
# In "`a` (moved from `b`), `c`", the brackets say nothing of `c`.
AN_ASIDE = re.compile(r"(?<=\x01) \([^()]*+\)(?=,| and )")
# "If you change the schema, run X" and "Do not print; instead use X" state X, whatever came before the order.
NEW_ORDER = re.compile(
    r"(?:[,:\u2013\u2014]| -+| but) (?:(?:then|instead|always|please|just|first|also) )?"
    r"(?=(?:run|try|use|see|read|call|edit|update|follow|import)[ :])"
    r"| until | before (?=running )"
)
SETS_A_SCENE = re.compile(r"\b(?:exists?|present|available|ha[sv]e?|there|examples?|instance|e\.g|projects?|repo\w*)\b")
# "Never edit X" and "the legacy client lives in X" hold a negative word, and take it for granted that X is there.
PRESUPPOSES = re.compile(
    r"(?:\b(?:edit|modify|change|bypass|skip|forget to \w+|without (?:running|reading|updating)"
    r"|(?:delete|remove) [\w ]+ with)"
    r"|(?<!not )(?<!n['\u2019]t )(?<!longer )(?<!used to )(?<!never )"
    r"\b(?:(?:is|are|lives?)(?: defined| kept| located| handled)? (?:in|at|under)|see)) (?:the )?$"
)
DENIES_WHAT_FOLLOWS = re.compile(
    r"\b(?:not|never|no|avoid|without|instead of|rather than|formerly|previously|former|legacy|old|deprecated|removed?"
    r"|delete[ds]?|replace[sd]?|(?:moved|renamed|migrated|extracted|ported|split) from|used to|was|were|wrong|bad"
    r"|dropped|retired|incorrect|keep (?:\w++ ){1,3}out of)\b|n['\u2019]t\b|[❌✗🚫]"
)
GONE_IF_IT_FOLLOWS = re.compile(
    r"\b(?:formerly|previously|no longer|used to|deprecated|removed|deleted|dropped|retired|replace[sd]|renamed"
    r"|supersedes|(?:moved|migrated|extracted|ported|split|folded|away|merged(?: in \w++)?) from"
    r"|earlier versions? of|rename of)\b|\b(?:former|original|legacy|old|was|were)\b.{0,25}$|\(not $"
    r"|\bthere(?: is| are|['\u2019]s) no (?:\x01++,? (?:or |and )?)*+$|\boriginally $"
    r"|\bthere(?: is|['\u2019]s) (?:deliberately|intentionally) nothing (?:in|under|at) $|\bthe non-?existent $"
    r"|\bsplit the (?:monolithic|single|large) $"
    r"|\b(?:commit|tag|revision) that (?:still )?(?:contains|ha[sd]) $"
    r"|(?:\bnot|never|n['\u2019]t) (?:re-?)?(?:create|introduce)\b(?!.* (?:in|to|under|inside|outside|into|without) )"
)
BRINGS_BACK = re.compile(
    r"\b(?:restor(?:e|ing)|reviv(?:e|ing)|resurrect\w*+|re-?introducing|bring(?:ing)? back) "
    r"(?:or \w++ )?(?:\x01++, )*+$"
)
TO_BE_GONE = re.compile(r"\W*(?:before(?::| \()|remove $)|.*, (?:remove|delete):$")
DENIES_WHAT_PRECEDES = re.compile(
    r"\b(?:(?:was|were|been|is|are|got|now) (?:now |since )?"
    r"(?:removed|deleted|gone|renamed|moved|replaced|retired|dropped|dead|deprecated|obsolete|merged|superseded)"
    r"|went away|no longer|exists? any ?more|(?:not|n['\u2019]t|n(?:one|either) of [\w ]{1,40}) exists?)\b"
    r"|^(?: (?:or|and) \x01++)?:? (?:(?:is|are) not|neither is) (?:tracked here|in this repo(?:sitory)?)\b"
    r"|^\W*+(?:but (?:the )?(?:correct|right)|is not (?:a )?valid)\b"
    r"|\b(?:target|script|task|command) is (?:not (?:in|defined)|missing)\b"
    r"|^\W*(?:removed|deleted|deprecated|legacy(?! [a-z])|was|used to|moved to|renamed to)\b"
    r"|^\W*became (?!(?:the|our) (?:single|one|only|main|default|canonical|standard) )"
    r"|^ ?\((?:(?:the )?old\b|planned\))"
)
CREATES = re.compile(
    r"\b(?:creat(?:e|es|ed|ing)|generat(?:e|es|ed|ing)|writ(?:e|es|ten|ing)|sav(?:e|es|ed|ing)|outputs?|emit(?:s|ted)?"
    r"|produces?|scaffolds?|new(?! \w+s (?:to|in|into|go|belong|live)\b)"
    r"|add(?:ing)?(?= (?:an? |the )?(?:file |folder |directory )?$)"
    r"|(?:put|place|store|copy|rename)\b.* (?:in|to|at|as)|(?<!are )(?<!is )stored"
    r"|lands?|cached|(?<!-)named?(?!-)|call(?:ed| it)|touch|mkdir)\b"
)
CREATED_AFTER = re.compile(
    r"^\W*+(?:(?:and|or) \W++)?(?:(?:is|are|will be|gets?) )?(?:auto-?)?(?:generated|created|written|new)\b"
)
HEDGES = re.compile(
    r"\b(?:e\.g|eg|i\.e|for (?:example|instance)|examples?(?=\W*$|(?: \w+)?:)|such as|like|say|if|unless|whether"
    r"|optional(?:ly)?|may|might|could|would|typically|usually|etc|patterns?(?=\W*$)"
    r"|look for|check for|(?<!before )any|good)\b|^\W*+(?:future|planned)\b|\bfuture $"
)
EXAMPLE_FOLLOWS = ("e.g. ", "e.g., ", "such as ", "for example ", "for example, ")
HEDGED_AFTER = re.compile(
    r"\b(?:(?:if|when|where) (?:it |they |one )?(?:is |are )?(?:present|exists?|available|applicable|any|needed)"
    r"|optional|or similar|or equivalent|planned|todo|future|coming soon|in (?:that|their|the other) repo\w*)\b"
)
CONDITION = re.compile(r"^\W*+(?:if|when\w*|after)\b[^,]*+")
OF_THE_PAST = re.compile(
    r"\b(?:previously|formerly|used to|no longer|(?:was|were|been) (?:renamed|moved)|deleted|dissolved|retired"
    r"|removed|super[sc]ede[sd]|lived|matches nothing|falls? back (?:to|on)|older (?:installs|versions|layouts))\b"
)
OTHER_REPOSITORY = (
    r"\b(?:in|from) (?:another|(?:the|an?|our) (?:\w++ )?"
    r"(?:other|separate|different|private|internal|upstream|external|parent|sibling|\x01++)) (?:mono)?repo(?:sitory)?\b"
    r"|\bin the (?:source|upstream) (?:pack|project)\b"
)
ELSEWHERE_BEFORE = re.compile(rf"(?:{OTHER_REPOSITORY})[^.]{{0,40}}$|\b(?:project|repo\w*+), in its $")
ELSEWHERE_AFTER = re.compile(rf"\W*+(?:(?:is|are|lives?) )?(?:{OTHER_REPOSITORY})")
SENDS_AWAY = re.compile(
    r"(?:\b(?:work|run|then)\w*+ (?:\w++ )?|^\W*+)(?:(?:in|inside|from)|(?:switch|go) to|clone) "
    r"(?:(?:an?|your|the) (?:\w++ )?(?:checkout|clone) of )?(?:another|(?:the|an?|our) "
    r"(?:(?:other|separate|private|upstream|external|remote|sibling) \x01++|\x01++"
    r"|(?!same|main|current|git|whole|entire|root|local|project|parent|top|cloned|target|user)\w++)) repo(?:sitory)?\b"
    r"(?! root|'s root)|\b(?:in|from) the(?:ir)? respective (?:\w++ )?repo(?:s|sitories)\b"
)
HEADING_OF_ANOTHER_REPOSITORY = re.compile(
    r"(?i)(?:(?!.*\b(?:with|to|from|for)\b).*\b(?:sibling|separate)|in (?:the )?\w++[-/][\w/-]*+) repo(?:sitory)?\W*+$"
)
LABEL_OF_MISTAKES = re.compile(r"\W*+(?:anti-?patterns?|don['\u2019]?ts)\W*:")
# "History paging" is a feature.
HEADING_OF_THE_PAST = re.compile(
    r"(?i)\b(?:removed|deprecated|changelog|what does not exist|migration (?:from|guide|notes?)"
    r"|history(?!\.\w| (?!(?:of|and|at|before|for|from|in|since|until|notes?|log|summary|timeline)\b)[a-z]))\b"
)
HEADING_OF_A_RECORD = re.compile(r"(?i)\W*+(?:change ?log|recent (?:changes|updates))\W*+(?:$|(?<=\())")
ABOUT_A_CHANGELOG = re.compile(r"(?i)(?:\w++ \d++\W++)?(?:\w++ ){0,2}changelog(?: \w++){0,2}(?: \([^\s/]*+/\S*\))?")
ENTRY_OF_A_LOG = re.compile(r"\d\.\d|\b20\d\d\b|\bv\d|\b(?:add|fix|remov|renam|mov|chang|updat|replac|delet)ed\b")
DENYING_HEADING = re.compile(
    r"(?i)\b(?:anti-?patterns?|don'?ts|bad)\b|^\W*(?:never|do not|don.t|forbidden)(?: do| \(.*\))?\W*$"
)
COLUMN_OF_THE_PAST = re.compile(
    r"(?i)\W*(?:old|before|was|former|previous|original|legacy|deprecated|instead of|avoid"
    r"|don['\u2019]?t|do not|wrong|bad)\b|❌"
    r"|.*\((?:old|before|legacy)\)"
)
# As "3.x | main" is.
FROM_ONE_RELEASE_TO_THE_NEXT = re.compile(
    r"(?i)(?:v\d[\d.x]*+|\d++\.[\d.x]++)(?: \w++){0,2} \| (?:v?\d[\d.x]*+|main|now|current)"
)
COLUMN_OF_REPOSITORIES = re.compile(r"(?i)(?:upstream|(?:upstream|github) repo(?:sitory)?)\W*+$")
COLUMN_OF_EXAMPLES = re.compile(r"(?i)\W*examples?\W*$")
INTRODUCES_A_MISTAKE = re.compile(
    r"\W*(?:❌|(?:wrong|bad|incorrect|avoid|never|don['\u2019]t|do not|not this)\b|before(?:\W*$|:| \())"
)
WRONG_EXAMPLE = re.compile(
    r"\b(?:wrong|bad|incorrect|don'?t|do not|never|avoid|removed|old)\b|❌|^\W*before\W*(?:$|[:(])"
)
SIDE_CLAUSE = re.compile(r" (?:that|which|if|when|unless|to avoid|so) .*")
RIGHT_EXAMPLE = re.compile(r"\b(?:right|good|correct|after|instead|new)\b|✅")
REMARK = re.compile(r"^[ \t]*+(?:#|//|/\*|--)(.*+)", re.M)
HEDGING_REMARK = re.compile(r"\b(?:example|e\.g|if|planned|todo|future|coming soon)\b|(?:^ ?|\()optional\b")
LONGEST_EXAMPLE = 1_500
OTHER_SCRIPT = re.compile(r"[\u0400-\u1dff\u3040-\ud7ff]")
OTHER_WORDS = re.compile(
    r"\b(?:der|das|und|ist|nicht|wurden?|für|les|est|été|dans|une|pour|los|las|una|fue|está|ya no|não|foi|para"
    r"|della|stato|è|het|een|niet|jest|się|och|är|yang|untuk|için|của)\b"
)
HEDGING_HEADING = re.compile(
    r"(?i)^\W*examples?(?:$|\W*[:\d]| usage| output)"
    r"|\b(?:template|sample|legacy|output format|roadmap|planned|future|proposed|ideas|not yet|backlog|wish ?list"
    r"|action plan|files to create|target (?:architecture|structure|layout))\b"
)


def prose_of(block: Block, start: int = 0, end: int | None = None) -> str:
    """Part of a block in lower case, with its code masked: `old.py` does not say that it is old."""
    return _masked(block)[max(start, 0) : end if end is None else max(end, 0)]


@lru_cache(256)
def _masked(block: Block) -> str:
    pieces, done = [], 0
    for span in block.spans:
        end = min(span.offset + len(" ".join(span.text.split())), len(block.text))
        if end > done:
            pieces += [block.text[done : span.offset], "\x01" * (end - max(span.offset, done))]
            done = end
    return "".join([*pieces, block.text[done:]]).replace("İ", "i").lower()


def stance_at(document: Document, block: Block, offset: int, length: int) -> Stance:
    """What the text around these characters of a block says about them."""
    before = _own_clause(SENTENCE_END.split(AN_ASIDE.sub("", prose_of(block, offset - 160, offset)))[-1])
    after = prose_of(block, offset + length, offset + length + 120)
    after = after if block.kind == "table-row" else SENTENCE_END.split(after)[0]
    if _is_struck_out(block, offset):
        return "gone"
    if is_foreign(f"{before} {after}"):
        return "unread"
    column = column_title(document, block, offset)
    if DENIES_WHAT_PRECEDES.search(after) or COLUMN_OF_THE_PAST.match(column):
        return "gone"
    if ELSEWHERE_BEFORE.search(before) or ELSEWHERE_AFTER.match(after) or COLUMN_OF_REPOSITORIES.match(column.strip()):
        return "gone"
    if LABEL_OF_MISTAKES.match(block.text[:20].lower()):
        return "denied"
    if not PRESUPPOSES.search(before) and (denial := _denial(before)):
        return denial
    if (CREATES.search(before[-80:]) and not before.endswith(EXAMPLE_FOLLOWS)) or CREATED_AFTER.search(after):
        return "created"
    if HEDGES.search(before) or HEDGED_AFTER.search(after) or COLUMN_OF_EXAMPLES.match(column):
        return "tentative"
    setting = stance_of_setting(document, block)
    if setting == "denied" and BRINGS_BACK.search(before):
        return "gone"
    # Under "Deprecated", what the reader is to see is the new way.
    return "tentative" if setting == "gone" and before.endswith("see ") else setting


def _is_struck_out(block: Block, offset: int) -> bool:
    return "~~" in block.text and prose_of(block, 0, offset).count("~~") % 2 == 1 and "~~" in prose_of(block, offset)


def speaks_of_the_past(block: Block, offset: int) -> bool:
    """Near a place, though not so plainly that it excuses what stands there."""
    return bool(OF_THE_PAST.search(prose_of(block, offset - 300, offset + 120)))


def sends_away(block: Block) -> bool:
    """Whether it tells the reader to go on in another repository."""
    return " repo" in block.text and bool(SENDS_AWAY.search(prose_of(block)))


def names_another_repository(heading: str) -> bool:
    return "epo" in heading and bool(HEADING_OF_ANOTHER_REPOSITORY.match(heading[:200]))


def is_foreign(prose: str) -> bool:
    return bool(OTHER_WORDS.search(prose) or OTHER_SCRIPT.search(prose))


def column_title(document: Document, row: Block, offset: int) -> str:
    if row.kind != "table-row":
        return ""
    index = bisect_left(document.blocks, row.start_line, key=attrgetter("start_line"))
    head = document.blocks[bisect_left(document.blocks, True, hi=index, key=lambda one: one.group == row.group)]
    # From the right, since an empty first cell leaves no trace.
    titles, column = head.text.split(" |")[::-1], prose_of(row, offset).count(" |")
    if column == 1 and FROM_ONE_RELEASE_TO_THE_NEXT.fullmatch(head.text):
        return "before"
    return titles[column] if column < len(titles) else ""


def _denial(before: str) -> Stance | None:
    if GONE_IF_IT_FOLLOWS.search(before) or TO_BE_GONE.match(before):
        return "gone"
    if not DENIES_WHAT_FOLLOWS.search(before):
        return None
    return "gone" if BRINGS_BACK.search(before) else "denied"


def stance_in_fence(document: Document, fence: Fence, offset: int) -> Stance:
    """What the comments above and beside a place in a code block say. A wrong example may well show what is gone."""
    start = fence.text.rfind("\n", 0, offset) + 1
    beside = re.split("(?:^| )(?:#|//)", fence.text[start : start + 400].partition("\n")[0], maxsplit=1)[1:]
    above = fence.text[max(start - LONGEST_EXAMPLE, 0) : start].lower()
    own = [*REMARK.findall(above.rpartition("\n\n")[2])[-1:], *map(str.lower, beside)]
    verdicts = [
        remark for remark in REMARK.findall(above) if re.search(r"[❌✅]|^\W*(?:wrong|bad|good|correct)", remark)
    ]
    if any(
        WRONG_EXAMPLE.search(SIDE_CLAUSE.sub("", remark)) and not RIGHT_EXAMPLE.match(remark.strip())
        for remark in (*own, *verdicts[-1:])
    ):
        return "gone"
    if any(map(HEDGING_REMARK.search, own)):
        return "tentative"
    stance = stance_of_setting(document, fence)
    return "stated" if verdicts and stance == "denied" else stance


def _own_clause(sentence: str) -> str:
    *earlier, last = NEW_ORDER.split(sentence)
    # "Do not create, edit or run X" is one order.
    is_a_series = re.match(r"\w+(?:,| or| and) ", last)
    return sentence if is_a_series or any(map(SETS_A_SCENE.search, earlier)) else last


def _tells_how_to_keep_a_changelog(part: Block | Fence, lead: str) -> bool:
    """An entry of one has a version or a date, or starts like "Added"."""
    is_about_one = bool(part.section) and ABOUT_A_CHANGELOG.fullmatch(part.section[-1])
    return bool(is_about_one and isinstance(part, Block) and not ENTRY_OF_A_LOG.search(f"{prose_of(part)} {lead}"))


def stance_of_setting(document: Document, part: Block | Fence) -> Stance:
    """What the sentence that introduces a list, table or code block says, and the heading above it."""
    above = document.blocks[part.lead] if part.lead >= 0 else None
    lead = prose_of(above, len(above.text) - 160) if above else ""
    sentence = _own_clause(SENTENCE_END.split(lead)[-1]) if lead.endswith(":") or len(lead) < 30 else ""
    heading = part.section[-1] if part.section else ""
    is_a_mistake = above and isinstance(part, Fence) and INTRODUCES_A_MISTAKE.match(above.text[:40].lower())
    # A file whose title is "Changelog" tells how to write one.
    is_title = len(part.section) == 1 and document.headings[0].level == 1 and document.headings[0].text == heading
    is_a_record = any(map(HEADING_OF_A_RECORD.match, part.section[1:]))
    is_past = (HEADING_OF_THE_PAST.search(heading) and not is_title) or is_a_record
    if is_a_mistake or (is_past and not _tells_how_to_keep_a_changelog(part, lead)):
        return "gone"
    # "If a tool was renamed:" denies nothing of the steps that follow.
    if denial := _denial(CONDITION.sub("", sentence)):
        return denial
    if DENYING_HEADING.search(heading):
        return "denied"
    if CREATES.search(sentence) and not isinstance(part, Fence):
        return "created"
    return "tentative" if HEDGES.search(sentence) or HEDGING_HEADING.search(heading) else "stated"
