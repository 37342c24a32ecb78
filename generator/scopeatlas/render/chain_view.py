"""One chain for a terminal."""

from collections.abc import Sequence

from scopeatlas.agents.registry import AGENTS
from scopeatlas.graph.focus import Focus
from scopeatlas.model.chain import Chain, Scope
from scopeatlas.model.diagnostic import Review
from scopeatlas.model.tokens import estimate_tokens
from scopeatlas.model.wording import count, listing, shorten
from scopeatlas.render.gate.summary import chain_name, cost
from scopeatlas.render.gate.terminal import in_brief
from scopeatlas.render.terminal import Terminal

# So ordinary that a line for each would bury the rest.
ROUTINE_CAUSES = {"no-match": "for other paths", "manual": "loaded only when called"}


def chain_view(focus: Focus, review: Review, *, color: bool, verbose: bool) -> str:
    out, chain = Terminal(color=color), focus.answer
    out.line((chain_name(chain), "strong"), f", launched in `{chain.launch}`")
    out.line(
        f"Loads {count(len(chain.scopes), 'file')}: {cost(chain)}." if chain.scopes else "Loads no instructions here."
    )
    out.line()
    for number, scope in enumerate(chain.scopes, 1):
        _scope(out, number, scope)
        _instructions(out, focus, scope, verbose=verbose)
    _listed(out, chain, verbose=verbose)
    _skipped(out, chain, verbose=verbose)
    in_brief(out, review.diagnostics, "--format json has them all")
    for note in (f"Loader: {AGENTS[chain.agent].basis}.", *chain.notes, *review.notes):
        out.line((note, "faint"))
    out.line()
    _comparison(out, focus.comparison)
    return str(out)


def _scope(out: Terminal, number: int, scope: Scope) -> None:
    link = f" -> {scope.real_path}" if scope.real_path != scope.path else ""
    size = (
        f"  {scope.mode}, {count(scope.loaded_bytes, 'byte')}, ~{count(estimate_tokens(scope.loaded_bytes), 'token')}"
    )
    out.line(f"{number}. ", (scope.path, "strong"), link, (size, "faint"))
    out.line(f"   why: {scope.reason}")
    if scope.cut_line:
        lost = scope.size - scope.loaded_bytes
        out.line(
            (
                f"   cut: {lost:,} of {scope.size:,} bytes are lost, from line {scope.cut_line}",
                "warning",
            )
        )


def _instructions(out: Terminal, focus: Focus, scope: Scope, *, verbose: bool) -> None:
    blocks = scope.within_cut(focus.documents[scope.real_path].blocks)
    shown = blocks if verbose else blocks[:5]
    for block in shown:
        out.line((f"{block.start_line:>7} | ", "faint"), block.text if verbose else shorten(block.text, 110))
    if len(blocks) > len(shown):
        out.line(
            (f"        | and {count(len(blocks) - len(shown), 'more instruction')}; --verbose shows them", "faint")
        )
    out.line()


def _listed(out: Terminal, chain: Chain, *, verbose: bool) -> None:
    if entries := chain.listed:
        size = f"about {count(estimate_tokens(chain.listed_bytes), 'token')} ({count(chain.listed_bytes, 'byte')})"
        out.line(("Listed by name and description only", "strong"), f": {size}")
        out.line(
            f"  - {listing([f'{entry.name} ({entry.kind})' for entry in entries], len(entries) if verbose else 12)}"
        )
        out.line()


def _skipped(out: Terminal, chain: Chain, *, verbose: bool) -> None:
    if not chain.skipped:
        return
    out.line(("Not loaded", "strong"))
    for item in chain.skipped:
        if verbose or item.cause not in ROUTINE_CAUSES:
            out.line(f"  - {item.path}: {item.reason}")
    if not verbose:
        for cause, wording in ROUTINE_CAUSES.items():
            if names := [item.path for item in chain.skipped if item.cause == cause]:
                out.line(f"  - {wording}: {listing(names)}")
    out.line()


def _comparison(out: Terminal, chains: Sequence[Chain]) -> None:
    out.line(("Agents in use", "strong") if chains else "No agent has files of its own in this repository.")
    for chain in chains:
        files = listing([scope.path for scope in chain.scopes]) or "nothing"
        out.line(f"  {AGENTS[chain.agent].title} ({chain.agent}): {cost(chain)} from {files}")
