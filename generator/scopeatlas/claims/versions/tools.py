"""Tools and libraries that an instruction names, and that the repository has stopped using."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from scopeatlas.claims.claim import Claim, Staleness
from scopeatlas.claims.history import Past
from scopeatlas.claims.projects import Projects
from scopeatlas.claims.shells import SHELLS, shells
from scopeatlas.claims.sighting import Sighting
from scopeatlas.claims.sources import Source, sources
from scopeatlas.claims.stance import DENIES_WHAT_FOLLOWS
from scopeatlas.code.renames import DASHED
from scopeatlas.ecosystems import node
from scopeatlas.ecosystems.ecosystem import Dependency
from scopeatlas.ecosystems.project import Project
from scopeatlas.ecosystems.registry import BY_MANIFEST, dependencies_in, dependencies_of
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.document import Block
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole
from scopeatlas.model.wording import listing

# Each line does one job. These are known in plain prose and in any manifest; other names only in a code span.
RIVALS = [
    frozenset(line.split())
    for line in """jest vitest mocha jasmine ava karma
    cypress playwright puppeteer
    webpack vite rollup parcel esbuild tsup tsdown rspack rolldown
    eslint tslint biome oxlint
    prettier biome oxfmt dprint
    commander yargs clipanion citty oclif
    redux zustand mobx jotai recoil
    prisma drizzle typeorm sequelize knex kysely mongoose
    express fastify hono koa
    next astro gatsby nuxt remix
    astro docusaurus vitepress nextra fumadocs
    vuetify primevue quasar
    chakra mantine antd mui
    axios ky superagent
    dayjs luxon moment date-fns
    zod yup joi valibot arktype
    lerna turbo nx
    husky lefthook
    winston pino bunyan
    black isort flake8 pylint ruff yapf
    mypy pyright pyrefly ty
    flask fastapi django
    httpx aiohttp
    sidekiq resque solid_queue good_job
    rspec minitest""".splitlines()
]
KNOWN = frozenset().union(*RIVALS)
# At the start of a sentence or in lower case, these are ordinary words.
ALSO_ENGLISH = frozenset(
    "black moment express commander parcel karma recoil rollup turbo flask drizzle ty ky remix next".split()
)
# A product tells how to use it with these, and has samples of that.
OFTEN_A_USERS = frozenset({"next", "astro", "gatsby", "nuxt", "remix"})
OUTLIVE_A_TOOL = (" convention", " style", " syntax", " compatib")
# What a product works with need not be among its dependencies.
SERVED = re.compile(
    r"\b(?:generat(?:es|ing)|integrat\w++ with|(?:adapters?|plugins?|support) for)\b(?:(?!with|using|[.;:] ).)*+$"
)
RUN_A_DEPENDENCY = ("npx", "bunx", "pnpm exec", "yarn exec", "uv run", "poetry run", "bundle exec")
A_BUILD = "(?:-slim|-headless|-binary)"
REMARK = re.compile(r"(?:^| )# .{1,200}+", re.M)
WORD = re.compile(r"(?<![\w@/.-])(?:@[\w-]++/)?[A-Za-z][\w-]*+(?![/\w]|\.(?!js\b)\w)")


def tool_claims(atlas: Atlas) -> Sequence[Claim]:
    today = atlas.derive(Projects).today
    if not today.own(*BY_MANIFEST):
        return []
    judged = [(seen, _judge(atlas, seen)) for source in atlas.derive(sources) for seen in _sightings(atlas, source)]
    # A file that lists a tool among those to leave behind knows that it is going.
    left = {(seen.source, seen.text.lower()) for seen, claim in judged if not claim and seen.stance == "gone"}
    return [claim for seen, claim in judged if claim and (seen.source, seen.text.lower()) not in left]


def _by_word(project: Project) -> dict[str, Dependency]:
    """`@playwright/test` and `drizzle-orm` are in use under their first word too."""
    dependencies = project.derive(dependencies_of)
    first_words = {re.split(r"(?:js)?[/-]", name.lstrip("@"))[0]: found[0] for name, found in dependencies.items()}
    # Python's tools take `a_b` for `a-b`, and `a-b-slim` is the same library.
    respelt = {name.replace("_", "-"): found[0] for name, found in dependencies.items()}
    plain = {re.sub(f"{A_BUILD}$", "", name): dependency for name, dependency in respelt.items()}
    return first_words | plain | respelt | {name: found[0] for name, found in dependencies.items()}


def _sightings(atlas: Atlas, source: Source) -> Iterator[Sighting]:
    if source.needs_history or not source.is_instruction:
        return
    dropped = _dropped_nearby(atlas, source)
    yield from (seen for seen in (*_in_comments(source), *_launched(atlas, source)) if seen.stance == "stated")
    for block in source.document.blocks:
        named = dropped.union(_scoped_libraries(atlas, block))
        words = WORD.findall(block.text.lower())
        if KNOWN.isdisjoint(words) and named.isdisjoint(words):
            continue
        for match in WORD.finditer(block.text):
            name, seen = match[0].lower(), Sighting(source, block, match.start(), match[0])
            if (name in KNOWN or name in named) and _means_the_tool(seen):
                span = seen.span
                is_named = match[0][0].isupper() and block.text[: match.start()][-2:-1] not in ("", ".", "!")
                is_named = is_named or block.text.startswith(".js", match.end())
                if span.text == match[0] if span else name in KNOWN and (is_named or name not in ALSO_ENGLISH):
                    yield seen


def _means_the_tool(seen: Sighting) -> bool:
    text, end = seen.part.text, seen.offset + len(seen.text)
    return text.startswith(".js", end) if seen.text.lower() == "next" else not text.startswith(OUTLIVE_A_TOOL, end)


def _scoped_libraries(atlas: Atlas, block: Block) -> Iterator[str]:
    """Nothing else looks like one. The repository's own packages are claims of another kind."""
    for name in (span.text for span in block.spans if span.text.startswith("@") and "/" in span.text):
        if node.scope_of(name) not in atlas.derive(Projects).today.derive(node.own_scopes):
            yield name


def _launched(atlas: Atlas, source: Source) -> Iterator[Sighting]:
    """As by `black .`, `npx jest` or `uv run mypy`. `pnpm jest` may be a script."""
    for shell in atlas.derive(shells)[source]:
        for index, word in enumerate(shell.command.words[:3]):
            is_run = " ".join(shell.command.words[:index]) in RUN_A_DEPENDENCY
            is_a_command = index == 0 and shell.command.words[1:] and not shell.may_be_prose
            if word in KNOWN and (is_run or is_a_command):
                yield shell.word(index)


def _in_comments(source: Source) -> Iterator[Sighting]:
    for fence in source.document.fences:
        if fence.language not in SHELLS:
            continue
        for remark in REMARK.finditer(fence.text):
            for word in WORD.finditer(fence.text, *remark.span()):
                name = word[0].lower()
                if name in KNOWN and name not in ALSO_ENGLISH and not DENIES_WHAT_FOLLOWS.search(remark[0].lower()):
                    yield Sighting(source, fence, word.start(), word[0])


def _dropped_nearby(atlas: Atlas, source: Source) -> set[str]:
    """What the manifests above a file had when it was made, and none has today. A plain word may mean anything."""
    changes, projects = atlas.history.changes_of(source.path), atlas.derive(Projects)
    if not changes:
        return set()
    birth, names = atlas.history.commits[changes[-1]], set[str]()
    for folder in source.home:
        names.update(projects.recall(birth, f"dependencies in {folder}", list[str], partial(_declared_in, folder)))
    return {name for name in names if "-" in name or "/" in name}.difference(projects.today.derive(dependencies_of))


def _declared_in(folder: str, project: Project) -> list[str]:
    manifests = (paths.join(folder, name) for name in BY_MANIFEST if name in project.tree.entries(folder))
    return [one.name.lower() for path in manifests for one in dependencies_in(project, path)]


def _judge(atlas: Atlas, seen: Sighting) -> Claim | None:
    projects, name = atlas.derive(Projects), seen.text.lower()
    claim, used = seen.claim("tool"), projects.today.derive(_by_word)
    if name in used:
        # That some package uses a tool is nothing in favour of "Do not use it".
        return None if seen.stance == "denied" else _in_use(atlas, seen, claim, used[name])
    # "Use Vitest, not Jest" stays true when Jest goes.
    if seen.stance not in ("stated", "created", "unread"):
        return None
    for witness in seen.witnesses(atlas):
        if (had := _dependency_at(atlas, witness, name)) and not _is_configured(atlas, name):
            manifest, package = had
            if projects.today.may_hide(manifest, package):
                return claim.unchecked(f"`{manifest}` names it, but cannot be parsed.", manifest)
            loss = atlas.derive(Past).loss(manifest, package, witness, DASHED)
            rivals = sorted({rival for group in RIVALS if name in group for rival in group if rival in used})
            newcomers = [rival for rival in rivals if rival not in projects.at(witness).derive(_by_word)]
            # Another package's choice says nothing of this one.
            own = {one.name for one in dependencies_in(projects.today, manifest)}
            newcomers = [rival for rival in newcomers if used[rival].name in own or "/" not in used[rival].manifest]
            heirs = listing([f"`{rival}`" for rival in newcomers])
            staleness = Staleness(
                f"tool {name}",
                f"No manifest depends on `{name}` any more" + (f"; it left in {loss.commit}." if loss.commit else "."),
                "replaced",
                bool(newcomers if name in OFTEN_A_USERS else rivals) if name in KNOWN else not seen.source.file.skill,
                f"Say what is used now, such as {heirs}." if heirs else "Say what is used now, or remove the mention.",
                (f"`{manifest}` did when this line was written ({witness}).",),
                since=loss.commit,
            )
            is_served = SERVED.search(seen.part.text, max(seen.offset - 80, 0), seen.offset)
            doubts = ["the text may name it as what this project works with"] if is_served else []
            return claim.stale(staleness, manifest).doubted(*doubts)
    return None


def _in_use(atlas: Atlas, seen: Sighting, claim: Claim, anywhere: Dependency) -> Claim:
    """Cites the manifest that is nearest to the file."""
    users = atlas.derive(Projects).today.derive(dependencies_of)[anywhere.name.lower()]
    near = (one for folder in seen.source.home for one in users if paths.parent(one.manifest) == folder)
    manifest, package, _ = next(near, anywhere)
    return claim.holding(manifest, f"`{manifest}` depends on `{package}`.")


def _dependency_at(atlas: Atlas, commit: Commit, name: str) -> tuple[str, str] | None:
    """Its manifest and its whole name. Remembered, since it takes every manifest of that commit."""

    def read(then: Project) -> list[tuple[str, str]]:
        found = then.derive(_by_word).get(name)
        return [(found.manifest, found.name)] if found else []

    return next(iter(atlas.derive(Projects).recall(commit, f"dependency {name}", list[tuple[str, str]], read)), None)


def _is_configured(atlas: Atlas, name: str) -> bool:
    """A tool may be installed in another way, and a package may be the repository's own now."""
    settings = (f".{name}rc", f"{name}.config.", f"{name}.json", f".{name}.", f"{name}.toml")
    hooks = atlas.tree.read_text(".pre-commit-config.yaml")
    packages = map(paths.basename, atlas.derive(Projects).today.derive(node.packages))
    bare, files = paths.basename(name), atlas.tree.by_name
    is_own = name not in KNOWN and (bare in files or bare.replace("-", "_") in files or bare in packages)
    if is_own or has_whole(hooks, name) or any(entry.startswith(settings) for entry in atlas.tree.entries(paths.ROOT)):
        return True
    # A build backend may keep the dependencies in a table of its own.
    required = re.compile(rf"""^[ \t]*+["']{re.escape(name)}{A_BUILD}? ?[<>=~\[]""", re.M)
    manifests = atlas.derive(Projects).today.own("pyproject.toml")
    return any(required.search(atlas.tree.read_text(path)) for path in manifests)
