"""What the vault rules have in common."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.vault import NoteLink
from scopeatlas.model.wording import listing
from scopeatlas.vault.graph import is_withheld
from scopeatlas.vault.roots import vault_roots

if TYPE_CHECKING:
    from scopeatlas.vault.connections import Orphan
    from scopeatlas.vault.index import Vault

Item = TypeVar("Item")


def with_vaults(find: Callable[[Atlas], Iterable[Item]]) -> Callable[[Atlas], Iterable[Item]]:
    """Spares a repository without a vault the call, and the imports in it."""
    return lambda atlas: find(atlas) if atlas.derive(vault_roots) else ()


def rewritten(vault: "Vault", link: NoteLink, target: str, *, keep_text: bool = False) -> str:
    """How to write a link so that it opens `target` only. With `keep_text`, readers still see the old name."""
    written = link.written
    fragment = f"#{written.fragment}" if written.fragment else ""
    if written.form == "card":
        return paths.below(target, vault.root)
    if written.form == "markdown":
        return (paths.relative(target, paths.parent(link.source)) + fragment).replace(" ", "%20")
    label = written.label or (written.name if keep_text else "")
    mark = "!" if written.is_embed else ""
    return f"{mark}[[{vault.resolver.shortest_name(target)}{fragment}{label and '|' + label}]]"


def named(atlas: Atlas, path: str) -> str:
    return "a private note" if is_withheld(atlas, path) else f"`{path}`"


def passing_links(atlas: Atlas, orphan: "Orphan") -> list[str]:
    sources = listing([named(atlas, path) for path in orphan.passing_links])
    return [f"Only daily or archived notes link it: {sources}."] if sources else []
