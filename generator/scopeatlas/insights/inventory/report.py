"""The context inventory report (INV): every file, hook and server that an agent can load."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from scopeatlas.graph.atlas import Atlas
from scopeatlas.insights.insight import Insight
from scopeatlas.insights.inventory.entries import FileEntries
from scopeatlas.insights.inventory.gaps import inventory_gaps
from scopeatlas.insights.inventory.setup import setup_entries
from scopeatlas.insights.report import insight_report, tally
from scopeatlas.model.data import mapping
from scopeatlas.model.diagnostic import Review
from scopeatlas.model.options import Options
from scopeatlas.model.wording import count

CATEGORIES = ("entry_point", "always_on_rule", "hook", "skill", "mcp", "referenced_doc")


def inventory_report(atlas: Atlas, review: Review, options: Options) -> dict[str, Any]:
    quote = not options.no_source
    entries = [*FileEntries(atlas, quote=quote), *setup_entries(atlas, review, quote=quote)]
    files = sorted(entries, key=lambda entry: entry["path"])
    inventory = {"files": files, "file_tokens": {file["path"]: file["tokens"] for file in files if "tokens" in file}}
    return report_on(atlas, review, options, inventory)


def report_on(
    atlas: Atlas, review: Review, options: Options, inventory: dict[str, Any], unused: Iterable[Insight] = ()
) -> dict[str, Any]:
    """`unused` are the insights that only agent logs can add."""
    files = inventory["files"]
    gaps = [*inventory_gaps(atlas, review, files, quote=not options.no_source), *unused]
    metrics = {
        "files_inventoried": len(files),
        "by_category": tally((file["category"] for file in files), CATEGORIES),
        "link_edges": sum(len(file.get("links", ())) for file in files),
        "total_tokens": sum(inventory["file_tokens"].values()),
    }
    found = f"Listed {count(len(files), 'entry', 'entries')}: agent files, the documents they reach, hooks and servers."
    description = " ".join([found if files else "No agent context was found.", *atlas.notes])
    return {**insight_report(atlas, "context_inventory", description, metrics, gaps), "context_inventory": inventory}


def refreshed(earlier: dict[str, Any], fresh: dict[str, Any]) -> dict[str, Any]:
    """A re-run: the entries and their counts are new, and everything else that was written stays."""

    def laid_over(old: Any, new: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
        if not keys:
            return mapping(old) | new
        return new | mapping(old) | {keys[0]: laid_over(mapping(old).get(keys[0]), new[keys[0]], keys[1:])}

    counted = laid_over(earlier, fresh, ("metadata", "scope", "metrics"))
    return laid_over(counted, fresh, ("context_inventory",))


def violations(files: list[dict[str, Any]]) -> Iterator[str]:
    """Breaches of the format's invariants on paths and links."""
    repeats = Counter(file["path"] for file in files)
    yield from (f"'{path}' is listed {number} times" for path, number in repeats.items() if number > 1)
    yield from (f"'{path}' was installed by Tessl" for path in repeats if "tessl__" in path)
    outgoing = {(file["path"], target) for file in files for target in file.get("links", ())}
    incoming = {(source, file["path"]) for file in files for source in file.get("linked_from", ())}
    yield from (f"the link from '{start}' to '{end}' has one end only" for start, end in sorted(outgoing ^ incoming))
    yield from (f"'{start}' links to itself" for start, end in sorted(outgoing) if start == end)
