"""Compiles templates on another core, while a scan starts on this one."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from jinja2 import BytecodeCache
from jinja2.bccache import Bucket

from scopeatlas.render.site.theme import environment
from scopeatlas.repo.parallel import has_spare_core, in_background

# What nearly every site needs. Any other template is compiled when it is first used.
USUAL_TEMPLATES = """base chain charts claims cluster code components file file_instructions filters findings fine
    graph instruction_list instructions inventory ledger method overview page parity parity_summary powers reading
    repair report scopes search section_costs""".split()


class Compiled(BytecodeCache):
    """Only in memory: code that was read from a shared cache folder could not be trusted."""

    def __init__(self, fetch: Callable[[], dict[str, bytes]] = dict) -> None:
        self.by_key = cache(fetch)

    def load_bytecode(self, bucket: Bucket) -> None:
        if code := self.by_key().get(bucket.key):
            bucket.bytecode_from_string(code)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self.by_key()[bucket.key] = bucket.bytecode_to_string()


@contextmanager
def compiling_ahead(theme: Path | None) -> Iterator[Compiled]:
    if not has_spare_core():
        yield Compiled()
        return
    with in_background(lambda: _compile_usual(theme)) as result:
        yield Compiled(result)


def _compile_usual(theme: Path | None) -> dict[str, bytes]:
    compiled = Compiled()
    # A theme's fault is reported when a page meets it.
    with suppress(Exception):
        jinja = environment(theme, compiled)
        for name in USUAL_TEMPLATES:
            jinja.get_template(f"{name}.html")
    return compiled.by_key()
