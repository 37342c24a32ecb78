"""A library that hands out files without their private parts, so that no rule or page can quote them."""

from scopeatlas.graph.atlas import Atlas
from scopeatlas.graph.exclusions import BY_SETTINGS, Exclusions
from scopeatlas.model import paths
from scopeatlas.model.document import Document
from scopeatlas.model.settings import Settings
from scopeatlas.parse.library import Library
from scopeatlas.repo.markers import is_under_marker
from scopeatlas.repo.tree import Tree
from scopeatlas.vault.privacy import EXCLUDED, WITHHELD, PublicView, is_markdown, is_withheld, withheld_view
from scopeatlas.vault.roots import CONFIG_FOLDER


class PublicLibrary(Library):
    """`publish: false` holds in any Markdown file, and `%%comments%%` in any vault, even one that is not scanned.

    A file that the settings exclude is withheld too, since an import still brings it into a chain. `kept` is the
    target of the question, which is never excluded.
    """

    def __init__(self, tree: Tree, settings: Settings, cache_name: str | None = None, kept: str = paths.ROOT) -> None:
        super().__init__(tree, cache_name)
        self._named_vaults = {tree.locate(path)[1] for path in settings.vault.paths}
        self._exclusions = Exclusions(tree, settings, kept) if settings.exclude else None
        self._views: dict[str, PublicView | None] = {}
        self._public: dict[str, Document] = {}

    def __getitem__(self, path: str) -> Document:
        if path not in self._public:
            view = self.view(path)
            self._public[path] = view.document if view else self.whole(path)
        return self._public[path]

    def whole(self, path: str) -> Document:
        """With its private parts, for following links. Never for output."""
        return super().__getitem__(path)

    def view(self, path: str) -> PublicView | None:
        """None for a file with nothing to hide."""
        if path not in self._views:
            real = self._tree.locate(path)[1]
            self._views[path] = self._make_view(real) if real == path else self.view(real)
        return self._views[path]

    def _make_view(self, path: str) -> PublicView | None:
        if paths.suffix(path) == ".canvas" and self._is_in_vault(path):
            # A canvas is an attachment: its links are checked, and its text is never shown.
            return PublicView(Document("text", self.whole(path).size))
        if self._is_excluded(path):
            return withheld_view(self._tree, path, self.whole(path), EXCLUDED)
        if not is_markdown(path):
            return None
        whole = self.whole(path)
        if is_withheld(whole):
            return withheld_view(self._tree, path, whole, WITHHELD)
        if "%%" in whole.text and self._is_in_vault(path):
            from scopeatlas.vault.comments import view_without_comments

            return view_without_comments(self._tree, path, whole)
        return None

    def _may_store(self, path: str, document: Document) -> bool:
        """People save the cache folder between CI jobs, so it holds nothing that may be private."""
        if paths.suffix(path) == ".canvas" or self._is_excluded(path):
            return False
        return not (is_markdown(path) and ("%%" in document.text or is_withheld(document)))

    def _is_excluded(self, path: str) -> bool:
        """Only prose: loaders need the values of a config. A vault that was asked for by name is never excluded."""
        if self._exclusions is None or not (is_markdown(path) or path.endswith(".txt")):
            return False
        reason = self._exclusions.reason
        if reason(path) != BY_SETTINGS or not self._tree.is_file(path):
            return False
        return not any(paths.is_within(path, vault) and reason(paths.join(vault, "-")) for vault in self._named_vaults)

    def _is_in_vault(self, path: str) -> bool:
        is_named = any(paths.is_within(path, vault) for vault in self._named_vaults)
        return is_named or is_under_marker(self._tree, paths.parent(path), CONFIG_FOLDER)


def public_library(atlas: Atlas) -> PublicLibrary:
    """The atlas of `inspect` reads files whole, as the agent does, so it needs a second library."""
    return atlas.documents if isinstance(atlas.documents, PublicLibrary) else atlas.derive(_second_library)


def _second_library(atlas: Atlas) -> PublicLibrary:
    return PublicLibrary(atlas.tree, atlas.settings)
