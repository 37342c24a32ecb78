"""Evidence from history where work is merged, staged or moved more than once."""

import pytest

from claim_support import warnings
from support import Repo

CODE = {"src/util.py": "def helper_one():\n    return 1\n", "src/cart.py": "total = 1\n"}
RENAMED = {"src/util.py": "def helper_uno():\n    return 1\n"}
GUIDE = "# Shop\n\nBe brief.\n\nBe kind.\n"
CALL = "\nCall `helper_one()`.\n"


def day(number):
    return f"2026-01-{number:02}T12:00:00+00:00"


def started(path, guide):
    return Repo(path).write(CODE | {"AGENTS.md": guide}).commit("Start", day(1))


def test_a_line_from_a_branch_keeps_its_history_when_main_edited_the_file_later(tmp_path):
    made = started(tmp_path, GUIDE)
    made.git("checkout", "-qb", "topic")
    made.write({"AGENTS.md": GUIDE + CALL}).commit("Add a line", day(2)).git("checkout", "-q", "main")
    made.write({"AGENTS.md": GUIDE.replace("Shop", "Store")}).commit("Retitle", day(3))
    assert warnings(made.write({"AGENTS.md": GUIDE + CALL} | RENAMED)) == []
    made.git("checkout", ".")
    made.git("merge", "-q", "--no-edit", "topic", date=day(4))
    assert warnings(made.write(RENAMED)) == warnings(made.commit()) == ["helper_one -> helper_uno"]


@pytest.mark.parametrize(
    "after", [{"CLAUDE.md": GUIDE + CALL}, {"AGENTS.md": GUIDE, "src/AGENTS.md": CALL}], ids=["file", "line"]
)
def test_a_move_that_is_not_committed_does_not_make_a_line_younger(tmp_path, after):
    made = started(tmp_path, GUIDE + CALL).remove("AGENTS.md").write(after | RENAMED)
    assert warnings(made) == ["helper_one -> helper_uno"]
    made.git("add", "-A")
    assert made.run("check", "--staged", "--fail-on", "warning").code == 1


def test_a_name_that_another_file_took_is_not_written(tmp_path):
    made = started(tmp_path, "Read `src/util.py`.\n")
    for number, (old, new) in enumerate([("util", "helpers"), ("helpers", "tools")], 2):
        made.git("mv", f"src/{old}.py", f"src/{new}.py")
        made.commit("Move", day(number))
    made.write({"src/helpers.py": "import click\n"}).commit()
    assert warnings(made) == ["src/util.py"]
    assert made.diagnostics("stale-path")[0].message.endswith("; `src/helpers.py` is another file now.")


def test_a_script_is_followed_through_a_second_rename(tmp_path):
    made = Repo(tmp_path).write({"AGENTS.md": "Run `npm run lint`.\n"})
    for number, name in enumerate(["lint", "lint:js", "lint:all"], 1):
        made.write({"package.json": f'{{"scripts": {{"{name}": "eslint .", "test": "vitest"}}}}\n'})
        made.commit("Rename", day(number))
    assert warnings(made) == ["lint -> lint:all"]


@pytest.mark.parametrize("leftover", ["src/util.py.orig", "src/util.py.rej", "src/util.py~"])
def test_what_a_merge_or_an_editor_leaves_behind_is_no_code(tmp_path, leftover):
    made = started(tmp_path, CALL).write(RENAMED).commit().write({leftover: CODE["src/util.py"]})
    assert warnings(made) == ["helper_one -> helper_uno"]


def test_a_cache_inside_the_project_is_no_code(tmp_path, monkeypatch):
    made = started(tmp_path, CALL).write(RENAMED).commit()
    monkeypatch.setenv("SCOPEATLAS_CACHE", str(tmp_path / ".cache"))
    assert [made.run("check", "--fail-on", "warning").code for _ in range(2)] == [1, 1]
    assert made.git("status", "--porcelain") == ""


def test_a_name_whose_file_went_into_a_submodule_is_no_warning(tmp_path):
    library = Repo(tmp_path / "library").write({"util.py": CODE["src/util.py"]}).commit()
    made = started(tmp_path / "shop", CALL).write({"main.py": "print(1)\n"}).commit("More", day(2))
    made.git("rm", "-qr", "src")
    made.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(library.path), "src")
    assert (warnings(made.commit()), made.reported("stale-symbol")) == ([], ["info AGENTS.md:2"])


NAMED = "Call `helper_one()`, read `src/cart.py` and `lib/jobs/`, and run `npm run ship`.\n"
JOBS = {"lib/jobs/mail.py": "mail = 1\n", "lib/jobs/sync.py": "sync = 2\n"}
REPAIRS = ["helper_one -> helper_uno", "lib/jobs/ -> lib/tasks/", "ship -> release", "src/cart.py -> src/basket.py"]


def with_everything_renamed(made):
    made.git("mv", "src/cart.py", "src/basket.py")
    made.git("mv", "lib/jobs", "lib/tasks")
    return made.write(RENAMED | {"package.json": '{"scripts": {\n  "release": "np"\n}}\n'}).commit()


def with_everything_named(path):
    return started(path, NAMED).write(
        JOBS | {"package.json": '{"scripts": {\n  "ship": "np"\n}}\n', "AGENTS.md": f"{NAMED}\n"}
    )


def test_what_a_merge_commit_renamed_is_repaired(tmp_path):
    made = with_everything_named(tmp_path).commit("More", day(2))
    made.git("checkout", "-qb", "topic")
    made.write({"a.txt": ""}).commit("Aside", day(3)).git("checkout", "-q", "main")
    made.git("merge", "-q", "--no-ff", "--no-commit", "topic")
    assert warnings(with_everything_renamed(made)) == REPAIRS


def test_the_base_alone_gives_the_repairs_in_a_shallow_clone(tmp_path):
    made = with_everything_named(tmp_path / "origin").commit("More", day(2))
    made.git("branch", "base")
    with_everything_renamed(made).commit()
    made.git("clone", "-q", "--depth=1", "--no-single-branch", made.path.as_uri(), str(tmp_path / "clone"))
    report = Repo(tmp_path / "clone").run("check", "--since", "origin/base", "--format", "json").json["report"]
    written = sorted(edit["text"] for item in report["diagnostics"] for edit in item["edits"])
    assert written == sorted(repair.partition(" -> ")[2] for repair in REPAIRS)


def test_a_file_that_was_copied_back_is_the_heir(tmp_path):
    made = started(tmp_path, "Read `src/util.py`.\n")
    for number, (old, new) in enumerate([("util", "helpers"), ("helpers", "tools")], 2):
        made.git("mv", f"src/{old}.py", f"src/{new}.py")
        made.commit("Move", day(number))
    assert warnings(made.write({"src/helpers.py": CODE["src/util.py"]}).commit()) == ["src/util.py -> src/helpers.py"]


def test_an_unrelated_script_on_the_same_line_is_no_heir_across_a_merge(tmp_path):
    made = started(tmp_path, "Run `npm run clean`.\n").write({"package.json": '{"scripts": {"clean": "rimraf a"}}\n'})
    made.write({"AGENTS.md": "Always run `npm run clean`.\n"}).commit("More", day(2)).git("checkout", "-qb", "topic")
    made.write({"a.txt": ""}).commit("Aside", day(3)).git("checkout", "-q", "main")
    made.git("merge", "-q", "--no-ff", "--no-commit", "topic")
    assert warnings(made.write({"package.json": '{"scripts": {"deploy": "vercel"}}\n'}).commit()) == ["clean"]


def test_across_a_merge_a_namesake_with_other_content_is_no_heir(tmp_path):
    made = started(tmp_path, "Read `jobs/cancel/route.ts`.\n").write({"jobs/cancel/route.ts": "stop(job)\n"})
    made.write({"AGENTS.md": "Do read `jobs/cancel/route.ts`.\n"}).commit("More", day(2)).git(
        "checkout", "-qb", "topic"
    )
    made.write({"a.txt": ""}).commit("Aside", day(3)).git("checkout", "-q", "main")
    made.git("merge", "-q", "--no-ff", "--no-commit", "topic")
    made.remove("jobs/cancel/route.ts").write({"bookings/cancel/route.ts": "refund(booking)\n"})
    assert warnings(made.commit()) == ["jobs/cancel/route.ts"]
