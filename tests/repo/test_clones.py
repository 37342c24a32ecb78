"""A clone that lacks something gives the full clone's result, or says why it does not."""

import json
import os
import tempfile

import pytest

from claim_support import drifted
from scopeatlas.repo.git import Git
from scopeatlas.repo.objects import CONTENTS, SIZES, Objects
from support import EARLIER, Repo

MEND = "git fetch --refetch --no-filter"
FILES = {
    "AGENTS.md": "Edit `src/old.py`.\n\nRead [the guide](docs/gone.md), [the API](api/README.md#errors).\n",
    "CLAUDE.md": "@AGENTS.md\n\n@api/notes.md\n\nIn `api`, run `npm run serve`.\n",
    "api/AGENTS.md": "Keep handlers short.\n",
    "api/README.md": "# Errors\n",
    "api/notes.md": "Version the routes.\n",
    "api/package.json": '{"scripts": {"serve": "node ."}}',
    "package.json": '{"workspaces": ["api"], "scripts": {"test": "x"}}',
    "src/old.py": "print('a file that is long enough to be recognised after it moved')\n",
}


@pytest.fixture
def origin(tmp_path):
    made = Repo(tmp_path / "origin").write(FILES).link({"api/CLAUDE.md": "AGENTS.md"}).commit("Start", EARLIER)
    made.write({"AGENTS.md": "# Guide\n\n" + FILES["AGENTS.md"], "src/new.py": FILES["src/old.py"] + "print()\n"})
    made.remove("src/old.py").commit()
    made.git("config", "uploadpack.allowFilter", "true")
    made.git("config", "uploadpack.allowAnySHA1InWant", "true")
    return made


def clone(origin, *options):
    origin.git("clone", "-q", *options, origin.path.as_uri(), "../clone")
    return Repo(origin.path.with_name("clone"))


def faults(repository, *flags):
    found = repository.run("check", "--format", "json", *flags).json["report"]["diagnostics"]
    return {(item["severity"], item["id"]) for item in found if item["severity"] != "info"}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--depth=1"], "shallow clone"),
        (["--filter=blob:none"], MEND),
        (["--filter=tree:0"], "Git could not read the history"),
        (["--filter=blob:none", "--sparse"], "lacks the content of"),
    ],
)
def test_every_format_says_what_a_clone_lacks_and_none_invents_a_fault(origin, options, reason):
    partial = clone(origin, *options)
    assert faults(partial) <= faults(origin)
    for form in ("terminal", "json", "sarif", "github", "markdown"):
        assert reason in partial.run("check", "--format", form).out.replace("\\", "")


def test_the_last_line_and_the_site_admit_a_history_that_cannot_be_read(origin, tmp_path):
    treeless = clone(origin, "--filter=tree:0")
    assert treeless.run("check", "--fail-on", "never").out.endswith("Not everything could be checked.\n")
    for command in (("check", "--format", "concise"), ("fix",), ("impact", "src/new.py")):
        assert "Git could not read the history" in treeless.run(*command).err
    assert treeless.run("build", "-o", tmp_path / "site").code == 0
    assert "Git could not read the history" in (tmp_path / "site/report.html").read_text()
    assert not (tmp_path / "site/data/reports/git-history.json").exists()


@pytest.mark.parametrize("lacks", ["blob:none", "tree:0"])
@pytest.mark.parametrize("command", [("check", "--since", "HEAD~1"), ("diff", "HEAD~1")])
def test_a_comparison_is_refused_with_the_command_that_mends_it(origin, lacks, command):
    partial = clone(origin, f"--filter={lacks}")
    refusal = partial.run(*command)
    assert (refusal.code, refusal.out, MEND in refusal.err) == (2, "", True)
    partial.git(*MEND.split()[1:])
    assert partial.run(*command) == origin.run(*command)


def test_one_absent_blob_that_decides_nothing_stops_nothing(origin):
    origin.write({"api/README.md": "# Errors\n\nMore.\n", "CLAUDE.md": "[New](new.md)\n"}).commit()
    blob = origin.git("rev-parse", "HEAD~1:api/README.md").strip()
    origin.remove(f".git/objects/{blob[:2]}/{blob[2:]}")
    assert origin.run("check", "--since", "HEAD~1").code == 1
    assert "lacks 1 context file of HEAD~1" in origin.run("diff", "HEAD~1").out


@pytest.mark.parametrize("flags", [(), ("--staged",), ("--since", "HEAD~1")])
def test_a_sparse_checkout_gives_the_result_of_the_full_one(origin, flags):
    sparse = clone(origin, "--sparse")
    assert not (sparse.path / "api").exists()
    assert sparse.run("check", "--format", "json", *flags) == origin.run("check", "--format", "json", *flags)


def test_an_import_from_a_submodule_that_is_not_initialised_is_not_broken(repo):
    made = repo({"CLAUDE.md": "@shared/rules.md\n\n[More](shared/more.md)\n"})
    made.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},shared")
    (made.path / "shared").mkdir()
    assert faults(made) == faults(made, "--staged") == set()
    assert "Left out 1 nested checkout." in made.analyze().review.notes


def test_a_temporary_file_that_takes_no_bytes_changes_nothing(origin, monkeypatch):
    expected = origin.run("check")
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: open(os.devnull, "rb"))  # noqa: SIM115
    assert origin.run("check") == expected


def test_a_repository_without_commits_has_no_gap(tmp_path):
    made = Repo(tmp_path).write({"AGENTS.md": "Edit `src/old.py`.\n"})
    made.git("init", "-q")
    assert made.analyze().review.gaps == ()


def test_a_folder_that_cannot_be_listed_is_named(origin, monkeypatch):
    scandir = os.scandir

    def refusing(path):
        if str(path).endswith("/api"):
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        assert origin.analyze().review.gaps == ("Not checked: `api` (it cannot be read: Permission denied).",)


@pytest.mark.parametrize("name", ["../findings.json", "a..b.json", ":x.json"])
def test_a_stored_report_as_the_base_is_no_failed_read(origin, name):
    origin.write({name: json.dumps(origin.analyze().findings)})
    for since in (name, origin.path / name):
        assert origin.run("check", "--since", since).out.endswith("(--fail-on error).\n")


def test_one_lacking_content_hides_no_other_move_of_its_commit(tmp_path):
    code = "".join(f"total_{number} = {number} * factor\n" for number in range(20))
    before = {"AGENTS.md": "Edit `src/cart.py`.\n", "src/cart.py": code, "data/large.bin": "0123456789" * 1_000}
    origin = Repo(tmp_path / "origin").write(before).commit("Start", EARLIER)
    origin.remove("src/cart.py", "data/large.bin").write({"src/basket.py": f"{code}print()\n"}).commit()
    origin.git("config", "uploadpack.allowFilter", "true")
    partial = clone(origin, "--filter=blob:limit=5k")
    [found] = partial.diagnostics("stale-path")
    assert found.suggestion == "Write `src/basket.py`."
    assert "Git could not tell where some files moved" in partial.run("check").out


def test_a_failure_of_another_process_leaves_a_search_of_history_whole(tmp_path, monkeypatch):
    before = {"AGENTS.md": "Call `cartTotal()`, like `otherTotal`.\n", "src/cart.ts": "export const cartTotal = 1\n"}
    made = Repo(tmp_path).write(before).commit("Start", EARLIER).write({"src/cart.ts": "export {}\n"}).commit()
    attempt = Git.attempt

    def while_another_fails(git, *arguments, **options):
        if arguments[0] == "diff-tree":
            attempt(git, "blame", "--", "nothing")
        return attempt(git, *arguments, **options)

    monkeypatch.setattr(Git, "attempt", while_another_fails)
    [gap] = made.analyze().review.gaps
    assert gap.startswith("Git could not tell when some lines were written")


USES_A_SYMBOL = {"AGENTS.md": "Use `cart_total`.\n", "cart.py": "def cart_total(order): return 1\n"}


def cold_and_warm(made, monkeypatch, cache):
    outputs = []
    for folder in ("", str(cache)):
        monkeypatch.setenv("SCOPEATLAS_CACHE", folder)
        outputs.append(made.run("check", "--format", "json").json["report"])
    return outputs


@pytest.mark.parametrize("later", [{}, {"AGENTS.md": "Use `cart_total`.\n\nBe kind.\n"}])
def test_a_clone_that_is_completed_is_judged_anew(tmp_path, monkeypatch, later):
    origin = drifted(tmp_path / "origin", USES_A_SYMBOL, {"cart.py": "other = 1\n"}).write(later).commit()
    origin.git("config", "uploadpack.allowFilter", "true")
    partial = clone(origin, "--filter=blob:none")
    cold, warm = cold_and_warm(partial, monkeypatch, tmp_path / "cache")
    assert cold == warm
    assert "lacks old contents" in str(partial.run("check"))
    partial.run("check", "--since", "HEAD~2")
    partial.git("fetch", "-q", "--refetch", "--no-filter")
    cold, warm = cold_and_warm(partial, monkeypatch, tmp_path / "cache")
    assert cold == warm
    assert [one["code"] for one in warm["diagnostics"]] == ["stale-symbol"]


def test_a_lacking_content_counts_no_more_once_it_is_todays(tmp_path, monkeypatch):
    before = {"AGENTS.md": "Use `make_order()`.\n", "main.py": "x = 1\n", "far/a.py": "y = 1\n"}
    origin = drifted(tmp_path / "origin", before, {"far/a.py": "y = 2\n"})
    origin.git("config", "uploadpack.allowFilter", "true")
    sparse = clone(origin, "--filter=blob:none", "--sparse")
    earlier, _ = cold_and_warm(sparse, monkeypatch, tmp_path / "cache")
    sparse.git("checkout", "-q", "HEAD^")
    cold, warm = cold_and_warm(sparse, monkeypatch, tmp_path / "cache")
    assert earlier["diagnostics"] != cold["diagnostics"] == warm["diagnostics"]


def test_git_is_not_started_anew_for_each_lacking_content(tmp_path, monkeypatch):
    names = [f"src/{number}.py" for number in range(9)]
    origin = drifted(tmp_path / "origin", {name: name for name in names}, dict.fromkeys(names[1:]))
    origin.git("config", "uploadpack.allowFilter", "true")
    git, started = Git(clone(origin, "--filter=blob:none").path), []
    start = git.start
    monkeypatch.setattr(git, "start", lambda *words, **options: started.append(words) or start(*words, **options))
    objects = Objects(git)
    ids = origin.git("rev-parse", *(f"HEAD^:{name}" for name in names)).split()
    expected = [b"src/0.py", *[None] * 8]
    assert list(objects.read_all(ids)) == [objects.read(f"HEAD^:{name}") for name in names] == expected
    assert [objects.size(f"HEAD^:{name}") for name in names] == [8, *[None] * 8]
    assert started.count(CONTENTS) + started.count(SIZES) <= 3


def test_a_clone_names_the_source_file_that_it_lacks(tmp_path):
    origin = drifted(tmp_path / "origin", USES_A_SYMBOL, {"cart.py": "other = 1\n"})
    origin.git("config", "uploadpack.allowFilter", "true")
    [gap] = clone(origin, "--filter=blob:none").analyze().review.gaps
    assert gap.endswith(f"lacks old contents: cart.py. Run `{MEND}`.")


def test_a_rename_that_may_be_a_split_gets_no_edit_without_the_old_text(tmp_path):
    first, second = ("".join(f"export const {name}{n} = compute({n})\n" for n in range(9)) for name in ("sum", "tax"))
    before = {"AGENTS.md": "Totals are in `src/cart.ts`.\n", "src/cart.ts": first + second}
    origin = drifted(tmp_path / "origin", before, {"src/cart.ts": None, "src/cart.tsx": first, "src/tax.ts": second})
    origin.git("config", "uploadpack.allowFilter", "true")
    for made in (origin, clone(origin, "--filter=blob:none")):
        [found] = made.diagnostics("stale-path")
        assert not found.edits


def test_a_folder_that_a_clone_lacks_is_not_remembered_as_empty(tmp_path, monkeypatch):
    before = {"AGENTS.md": "We use `left-pad`.\n", "package.json": '{"dependencies": {"left-pad": "1"}}'}
    origin = drifted(tmp_path / "origin", before, {"a.py": "x = 1\n"})
    origin.git("config", "uploadpack.allowFilter", "true")
    earlier = clone(origin)
    cold_and_warm(earlier, monkeypatch, tmp_path / "cache")
    earlier.path.rename(tmp_path / "earlier")
    origin.write({"package.json": "{}"}).commit()
    treeless = clone(origin, "--filter=tree:0")
    treeless.git("checkout", "-q", "HEAD^")
    treeless.git("checkout", "-q", "-")
    assert MEND in treeless.run("check").out
    treeless.git(*MEND.split()[1:])
    cold, warm = cold_and_warm(treeless, monkeypatch, tmp_path / "cache")
    assert cold == warm
    assert [one["code"] for one in warm["diagnostics"]] == ["stale-version"]


@pytest.mark.parametrize("flag", ["assume-unchanged", "skip-worktree"])
def test_an_edit_that_git_was_told_to_overlook_spoils_no_later_run(tmp_path, monkeypatch, flag):
    made = drifted(tmp_path / "made", USES_A_SYMBOL, {"main.py": "x = 1\n"})
    made.git("update-index", f"--{flag}", "cart.py")
    cold_and_warm(made.write({"cart.py": "other = 1\n"}), monkeypatch, tmp_path / "cache")
    made.git("update-index", f"--no-{flag}", "cart.py")
    cold, warm = cold_and_warm(made.commit(), monkeypatch, tmp_path / "cache")
    assert cold == warm
    assert [one["code"] for one in warm["diagnostics"]] == ["stale-symbol"]


def test_a_branch_without_commits_can_be_compared(tmp_path):
    made = Repo(tmp_path).write(USES_A_SYMBOL).commit("Start", EARLIER)
    base = made.git("rev-parse", "HEAD").strip()
    made.git("checkout", "-q", "--orphan", "anew")
    result = made.write({"cart.py": "other = 1\n"}).run("check", "--since", base)
    assert (result.code, "There is no git history" in result.out) == (0, True)
