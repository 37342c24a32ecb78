"""Scans a series of earlier commits with today's rules: tags, or the end of each month."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from scopeatlas.api.absent import require_chains
from scopeatlas.api.analysis import Analysis
from scopeatlas.claims.claim import Claim, Verdict
from scopeatlas.claims.registry import all_claims
from scopeatlas.model.diagnostic import SEVERITIES, Severity
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.model.history import DAY, Commit
from scopeatlas.model.wording import count
from scopeatlas.repo.parallel import map_in_processes
from scopeatlas.repo.series import last_tags, month_ends

USUAL_POINTS, MOST_POINTS = 12, 50

ClaimKey = tuple[str, str, str]


class Point(NamedTuple):
    """One scan of a series. `heaviest` has the bytes of each agent's heaviest chain."""

    label: str
    commit: Commit | None
    heaviest: Mapping[str, int]
    diagnostics: Mapping[Severity, int]
    claims: Counter[Verdict]
    stale: frozenset[ClaimKey]


class Falsehood(NamedTuple):
    """A claim that is stale now. Unless `is_exact`, `since` is only the first point that is known to have it so."""

    claim: Claim
    since: Commit | None
    is_exact: bool
    days: int


class Trend(NamedTuple):
    """`points` are oldest first, and end with the present scan. `unit` is `tag` or `month`."""

    unit: str
    points: Sequence[Point]
    falsehoods: Sequence[Falsehood]
    notes: Sequence[str]


def trend(analysis: Analysis) -> Trend:
    options = analysis.options
    revisions, notes = _revisions(analysis, options.history or USUAL_POINTS)
    # Months without a commit share one scan.
    distinct = list(dict.fromkeys(revisions.values()))
    scans = map_in_processes(lambda revision: _earlier(analysis, revision), distinct, len(distinct))
    scanned = dict(zip(distinct, scans, strict=True))
    points = []
    for label, revision in revisions.items():
        if point := scanned[revision]:
            points.append(point._replace(label=label))
        else:
            name = f"month {label} ({revision[:7]})" if options.monthly else f"tag {label}"
            notes.append(f"The {name} could not be scanned; `scopeatlas diff` with that revision says why.")
    now = analysis.atlas.history.now or 0
    stale = (_falsehood(claim, points, now) for claim in analysis.atlas.derive(all_claims) if claim.staleness)
    oldest_first = sorted(stale, key=lambda item: (item.since is None, -item.days, item.claim.place))
    return Trend("month" if options.monthly else "tag", [*points, _point(analysis)], oldest_first, notes)


def _revisions(analysis: Analysis, wanted: int) -> tuple[dict[str, str], list[str]]:
    """The revision behind each label, and a note when there are too few."""
    options, history = analysis.options, analysis.atlas.history
    if wanted > MOST_POINTS:
        raise ScopeatlasError(f"--history scans each tag or month, and takes at most {MOST_POINTS}")
    if options.monthly:
        revisions = month_ends(history, wanted)
        found = count(len(revisions), "earlier month")
    else:
        revisions = {tag: f"refs/tags/{tag}" for tag in last_tags(history, wanted, options.tags or "*")}
        found = count(len(revisions), "tagged commit") + (f" matching `{options.tags}`" if options.tags else "")
    if len(revisions) == wanted:
        return revisions, []
    if history.is_shallow:
        raise ScopeatlasError(
            f"the trend found {found} in this shallow clone; run `git fetch --unshallow --tags`, "
            "or in GitHub Actions check out with `fetch-depth: 0`"
        )
    return revisions, [f"Found {found} of the {wanted} asked for."]


def _earlier(analysis: Analysis, revision: str) -> Point | None:
    try:
        scan = Analysis(analysis.root, replace(analysis.options, revision=revision))
        require_chains(scan.atlas, revision)
        return _point(scan)
    except ScopeatlasError:
        return None


def _point(scan: Analysis) -> Point:
    diagnostics = {severity: scan.review.count(severity) for severity in SEVERITIES}
    claims = scan.atlas.derive(all_claims)
    return Point(
        "this scan",
        scan.atlas.history.head,
        {agent: max(row.chains[agent].loaded_bytes for row in scan.atlas.rows) for agent in scan.agents},
        diagnostics,
        Counter(claim.verdict for claim in claims),
        frozenset(_key(claim) for claim in claims if claim.staleness),
    )


def _key(claim: Claim) -> ClaimKey:
    return claim.place.path, claim.kind, claim.name


def _falsehood(claim: Claim, earlier: Sequence[Point], now: int) -> Falsehood:
    since = exact = claim.staleness.since if claim.staleness else None
    for point in reversed(earlier):
        if exact or _key(claim) not in point.stale:
            break
        since = point.commit
    days = max(now - since.timestamp, 0) // DAY if since else 0
    return Falsehood(claim, since, exact is not None, days)
