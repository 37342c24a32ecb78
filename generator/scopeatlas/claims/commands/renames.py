"""How a manifest lost a name that a command needs, and what to type in its place."""

from scopeatlas.claims.commands.calls import Call
from scopeatlas.claims.history import Loss, Past, can_be_written
from scopeatlas.claims.projects import Projects
from scopeatlas.code.name_parts import is_unlike
from scopeatlas.code.renames import DASHED
from scopeatlas.ecosystems.entries import renamed_in_place
from scopeatlas.ecosystems.make import INCLUDE
from scopeatlas.ecosystems.project import Noun
from scopeatlas.ecosystems.registry import BY_TOOL
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model import paths
from scopeatlas.model.history import Commit
from scopeatlas.model.needles import has_whole

MOST_NEWCOMERS = 50


def loss_of(atlas: Atlas, call: Call, manifest: str, witness: Commit) -> Loss:
    """A makefile may have had the name from a file that it includes."""
    past, name = atlas.derive(Past), call.seen.text
    then, bare = past.tree(witness), paths.basename(name)
    # Only a makefile has no blank after the colon. Elsewhere, `lint:fix` is another name than `lint`.
    endings = (" ", ":") if call.tool == "make" else (" ", ": ", ":\n", ":\r")
    spellings = (f'"{name}"', f"'{name}'", *(f"{before}{name}{after}" for before in "\n @" for after in endings))
    # As tox, nox, Poetry and Maven declare a name.
    spellings += (f":{name}]", f"def {name}(", f"group.{name}.", f">{name}<")

    def has(text: str) -> bool:
        return has_whole(text, name) and any(map(f"\n{text}".__contains__, spellings))

    included = INCLUDE.findall(then.read_text(manifest)) if call.tool == "make" else ()
    files = (manifest, *filter(None, (paths.normalize(paths.parent(manifest), one.strip()) for one in included)))
    holder = next((file for file in files if has(past.text(witness, file))), None)
    if holder is None:
        return Loss()
    loss = past.followed(past.loss(holder, bare, witness, DASHED, has), DASHED)
    successor = loss.successor and name.removesuffix(bare) + loss.successor
    # Two recipes often open with the same lines, so a name that shares no word must head the same whole entry.
    is_likely = successor and (holder != manifest or manifest.endswith(".json") or not is_unlike(name, successor))
    if successor and is_likely and atlas.derive(Projects).today.listing(call.need.noun, manifest).has(successor):
        return Loss(loss.commit, successor, at_first=loss.at_first)
    return _by_its_listing(atlas, call, manifest, witness, loss.commit) if holder == manifest else Loss(loss.commit)


def _by_its_listing(atlas: Atlas, call: Call, manifest: str, witness: Commit, commit: Commit | None) -> Loss:
    """`db` may become `postgres` in a file that had both words before, and has both still."""
    projects, past, noun, name = atlas.derive(Projects), atlas.derive(Past), call.need.noun, call.seen.text
    new = projects.today.listing(noun, manifest).names - projects.at(witness).listing(noun, manifest).names
    if not 0 < len(new) <= MOST_NEWCOMERS:
        return Loss(commit)
    new = frozenset(filter(can_be_written, new))
    # Where the word lives on in the file, no search of its text finds the commit.
    texts = past.change(commit, manifest) if commit else (past.text(witness, manifest), atlas.tree.read_text(manifest))
    return Loss(commit, renamed_in_place(*texts, name, new))


def as_typed(atlas: Atlas, call: Call, successor: str) -> str | None:
    """`npm start` needs no `run`, but `npm serve` does, and `pnpm deploy` is pnpm's own."""
    if not call.tool:
        return successor
    words, position = call.shell.command.words, call.need.word.position
    start = [paths.basename(word) for word in words].index(call.tool)
    before, after = (call.tool, *words[start + 1 : start + position]), words[start + position + 1 :]

    today = atlas.derive(Projects).today

    def reaches_it(*typed: str) -> list[Noun]:
        needs = BY_TOOL[call.tool].needs(today, (*before, *typed, *after))
        return [need.noun for need in needs if need.word.text == successor]

    # For Turborepo, one word is both a package's script and a task.
    word = successor.join(words[start + position].rsplit(call.seen.text, 1))
    if any(noun != call.need.noun and successor not in today.definers(noun) for noun in reaches_it(word)):
        return None
    needs_run = words[start + position] == call.seen.text and not reaches_it(successor) and reaches_it("run", successor)
    return f"run {successor}" if needs_run else successor
