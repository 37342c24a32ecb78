"""Kiro: steering files by inclusion mode, and the root `AGENTS.md`."""

from scopeatlas.agents.agent import Agent, Place
from scopeatlas.agents.globs import Globs
from scopeatlas.agents.imports import ImportRules, load_imports
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.skills import lacks_identity
from scopeatlas.agents.source import Source
from scopeatlas.agents.walk import Walk
from scopeatlas.parse.setup import strings

IMPORTS = ImportRules("Kiro", "kiro", hops=1, base="root", remark=" (assumed to be relative to the root)")


def load(walk: Walk) -> None:
    source, opened = walk.source, walk.launch
    offer = source.once(_steering, opened)
    for path in source.present(opened, ["AGENTS.md"]):
        walk.load(path, "always", "Kiro reads it from the opened folder")
    walk.take_all(offer, "always")
    # Each reference follows the steering file that holds it.
    steering, walk.scopes = walk.scopes, []
    for scope in steering:
        walk.scopes.append(scope)
        if ".kiro/steering/" in scope.path:
            load_imports(walk, IMPORTS, scope.path, scope.mode)
    for path in (path for folder in walk.below for path in source.present(folder, ["AGENTS.md"])):
        walk.skip(path, "not-read", "Kiro is assumed to read only the root `AGENTS.md`")


def _steering(source: Source, folder: str) -> Offer:
    offer = Offer(source, folder)
    for path in source.files_in(folder, [".kiro/steering"], ".md", depth=1):
        document = source.documents[path]
        inclusion = document.header_text("inclusion")
        if inclusion == "manual":
            offer.skip(path, "manual", "it has `inclusion: manual`")
        elif inclusion == "auto":
            if not lacks_identity(offer, path, "Kiro"):
                reason = "the model decides from its description whether to read it"
                offer.add_listed(
                    path, "rule", document.header_text("name"), document.header_text("description"), reason
                )
        elif inclusion != "fileMatch":
            offer.add(Offered(path, "a steering file whose `inclusion` is `always`, the default"))
        elif written := tuple(strings(document.header.get("fileMatchPattern"))):
            offer.add_matching(path, "fileMatchPattern", Globs("anchored", folder, written), " (glob rules assumed)")
        else:
            offer.skip(path, "unreadable", "it has `inclusion: fileMatch` and no `fileMatchPattern`")
    return offer


AGENT = Agent(
    "kiro", "Kiro", [Place(r"\.kiro/steering/[^/]+\.md", "rule"), Place(r"\.kiro/settings/mcp\.json", "config")], load
)
