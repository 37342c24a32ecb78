"""Files that nobody here keeps true. Their faults are only `info`."""

import re

from scopeatlas.code.roles import role_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths

PUT_AWAY = re.compile(
    r"^/legacy/|/(?:[._](?i:archived?|old|attic|deprecated|backups?)/|\.\w++/archived?/|archived/(?![A-Z]++\.md$)"
    r"|\.\w++/(?:skills|commands|agents|rules|prompts)[-_.](?:deprecated|archived?|old|disabled|retired)/)"
)
FOR_A_TEST = re.compile(r"-fixtures/|\.testdata/|/fixture/|(?:^|/)(?:__snapshots__|_*tests?_*/snapshots)/")
VENDORED_TITLE = re.compile(r"\s*+# (?:Vendored\b|[^\n]{0,80}\(vendored\))")
SETUP_OF_A_SAMPLE = re.compile(r"^(?:examples?|samples?)/(?:[^/.][^/]*+/){2,}+\.\w")


def is_a_specimen(atlas: Atlas, path: str) -> bool:
    """Someone else's file, one that a test or a sample project wants as it is, or one that was put aside."""
    if any(atlas.derive(_calls_itself_vendored, folder) for folder in paths.lineage(paths.parent(path))[1:]):
        return True
    # A guide to a folder named `archive` is in use, and a page in it is not.
    is_a_page = path in atlas.files and atlas.files[path].kind == "document"
    above = paths.parent(path if is_a_page else paths.governed(path))
    is_put_aside = "/archive/" in f"/{above}/" or PUT_AWAY.search(f"/{path}")
    return role_of(path) == "vendored" or bool(is_put_aside or FOR_A_TEST.search(path) or SETUP_OF_A_SAMPLE.match(path))


def _calls_itself_vendored(atlas: Atlas, folder: str) -> bool:
    return bool(VENDORED_TITLE.match(atlas.tree.read_text(f"{folder}/README.md")))
