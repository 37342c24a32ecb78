"""Every kind of claim. A kind is a module with a function from the atlas to its claims, and one line here."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from itertools import groupby

from scopeatlas.claims.claim import Claim
from scopeatlas.claims.commands.bare_scripts import bare_script_claims
from scopeatlas.claims.commands.named_tasks import named_task_claims
from scopeatlas.claims.commands.package_manager import package_manager_claims
from scopeatlas.claims.commands.verdicts import command_claims
from scopeatlas.claims.doubts import Doubts
from scopeatlas.claims.imports.verdicts import import_claims
from scopeatlas.claims.links.addresses import address_claims
from scopeatlas.claims.links.verdicts import link_claims
from scopeatlas.claims.paths.bases import lookups_in
from scopeatlas.claims.paths.verdicts import paths_in_documents, paths_in_instructions, shipped_paths
from scopeatlas.claims.routes.verdicts import route_claims
from scopeatlas.claims.sections.verdicts import section_claims
from scopeatlas.claims.setup.verdicts import setup_claims
from scopeatlas.claims.sources import sources
from scopeatlas.claims.symbols.deprecations import deprecations
from scopeatlas.claims.symbols.evidence import names_today
from scopeatlas.claims.symbols.verdicts import symbol_claims
from scopeatlas.claims.versions.tools import tool_claims
from scopeatlas.claims.versions.verdicts import version_claims
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.diagnostic import Location

Finder = Callable[[Atlas], Sequence[Claim]]
FINDERS: tuple[Finder, ...] = (
    paths_in_instructions,
    link_claims,
    address_claims,
    section_claims,
    command_claims,
    bare_script_claims,
    named_task_claims,
    package_manager_claims,
    version_claims,
    tool_claims,
    setup_claims,
    paths_in_documents,
    shipped_paths,
    route_claims,
)
# These share one search of the source for words, and so one process.
SEARCHERS: tuple[Finder, ...] = (symbol_claims, import_claims, deprecations)
FILES_WORTH_A_PROCESS = 1_000


@contextmanager
def searching_ahead(atlas: Atlas) -> Iterator[None]:
    """Has another core find claims, once what both need has been read. It starts with those that are asked for last."""
    is_worth_it = len(atlas.tree.files) >= FILES_WORTH_A_PROCESS and atlas.derive(sources)
    if is_worth_it:
        _fill_the_wait_for_git(atlas)
    with atlas.deriving_ahead(_searched, *FINDERS[::-1]) if is_worth_it and atlas.history.commits else nullcontext():
        yield


def _fill_the_wait_for_git(atlas: Atlas) -> None:
    """With work that needs no history, and only for as long as git reads the log."""
    if atlas.history.is_reading_ahead:
        atlas.derive(names_today)
    for source in atlas.derive(sources):
        if not atlas.history.is_reading_ahead:
            return
        atlas.derive(lookups_in, source)


def _searched(atlas: Atlas) -> list[Claim]:
    return [claim for find in SEARCHERS for claim in atlas.derive(find)]


def all_claims(atlas: Atlas) -> Sequence[Claim]:
    """In the order of their places. Of two readings of the same words, the better informed stands."""
    best: dict[tuple[Location, str], Claim] = {}
    found = [claim for find in FINDERS for claim in atlas.derive(find)]
    for claim in (*found, *atlas.derive(_searched)):
        known = best.setdefault((claim.place, claim.text), claim)
        if _rank(claim) < _rank(known):
            best[claim.place, claim.text] = claim
    ordered = sorted(best.values(), key=lambda claim: (claim.place, claim.text))
    by_path = {source.path: source for source in atlas.derive(sources)}
    return [
        claim
        for path, own in groupby(ordered, lambda claim: claim.place.path)
        for claim in (Doubts(by_path[path], list(own), atlas.history).applied() if path in by_path else own)
    ]


def claims_by_file(atlas: Atlas) -> Mapping[str, Sequence[Claim]]:
    """Ask through `atlas.derive`."""
    return {path: list(own) for path, own in groupby(atlas.derive(all_claims), lambda claim: claim.place.path)}


def _rank(claim: Claim) -> tuple[bool, ...]:
    """Any word may be read as a symbol, so another kind that has a verdict says more.

    But a module's bare name that is surely stale as a symbol stays one, since baselines hold that id.
    """
    is_a_symbol, is_firm = claim.kind == "symbol", bool(claim.staleness and claim.staleness.is_firm)
    is_a_bare_module = claim.kind == "import" and claim.text.isidentifier()
    has_a_verdict, is_stale = claim.verdict != "unchecked", claim.verdict == "stale"
    return not has_a_verdict, is_a_symbol and not is_firm, is_a_bare_module, is_a_symbol, not is_stale
