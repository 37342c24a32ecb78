"""PHP's Composer."""

import re
from collections.abc import Iterator, Sequence

from scopeatlas.ecosystems.ecosystem import Arguments, Dependency, Ecosystem, Need
from scopeatlas.ecosystems.project import Listing, Noun, Project
from scopeatlas.model.data import mapping, sequence

BUILT_IN = frozenset(
    """archive audit bump clear-cache config create-project depends diagnose dump-autoload exec fund global init install
    licenses list outdated prohibits reinstall remove require search show status suggests update validate why""".split()
)
# Frameworks that prose knows by another name than their package's.
PRODUCTS = {"laravel/framework": "laravel", "symfony/framework-bundle": "symfony", "phpunit/phpunit": "phpunit"}


def _scripts(project: Project, path: str) -> Listing:
    manifest = project.json(path)
    aliases = (str(alias) for own in mapping(manifest.get("scripts-aliases")).values() for alias in sequence(own))
    names = [*mapping(manifest.get("scripts")), *aliases]
    return Listing(path, frozenset(names), is_open=not manifest)


SCRIPT = Noun("script", ("composer.json",), _scripts, tool="composer")


def _needs(project: Project, words: Sequence[str]) -> Iterator[Need]:
    """Without `run`, a word may be a plugin's command."""
    arguments = Arguments(words, ("-d", "--working-dir", "--timeout"))
    is_explicit, folder = arguments.verb in ("run", "run-script"), arguments.value("-d", "--working-dir")
    if arguments.verb in BUILT_IN:
        return
    for name in arguments.operands[1:2] if is_explicit else arguments.operands[:1]:
        yield Need(SCRIPT, name, "wrong" if is_explicit else "harmless", folder)


def _dependencies(project: Project, path: str) -> Iterator[Dependency]:
    for table in ("require", "require-dev"):
        for name, constraint in mapping(project.json(path).get(table)).items():
            allowed = re.sub(r"\|++", "||", str(constraint))
            # For PHP itself, `^8.1` and `~8.1` are meant as "or later".
            allowed = re.sub(r"\^|~(?!\d++\.\d++\.)", ">=", allowed) if name == "php" else allowed
            yield Dependency(path, PRODUCTS.get(name, name), allowed)


ECOSYSTEM = Ecosystem(("composer",), _needs, ("composer.json",), _dependencies)
