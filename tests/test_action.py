"""Runs the shell steps of the action, and of the workflows in the docs, as a GitHub runner would."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

PROJECT = Path(__file__).parent.parent
ACTION = yaml.safe_load((PROJECT / "action.yml").read_text("utf-8"))
MANUAL = (PROJECT / "docs/publishing.md").read_text("utf-8")
WORKFLOWS = {yaml.safe_load(text)["name"]: text for text in re.findall(r"```yaml\n(.*?)```", MANUAL, re.S)}
OURS = "OWNER/scopeatlas@main"
SOUND = {"AGENTS.md": "Write short commit subjects.\n"}


class StepFailed(Exception):
    pass


class Runner:
    """Steps that use another action are left out; `context` supplies their outputs."""

    def __init__(self, repo):
        self.workspace = repo.path
        self.temp = repo.path.with_name("runner")
        self.log = ""
        self._program("scopeatlas/bin/scopeatlas", f'exec "{sys.executable}" -m scopeatlas "$@"')
        self._program("bin/gh", 'test -f "$4" && echo "gh $*"')

    def _program(self, name, line):
        (self.temp / name).parent.mkdir(parents=True)
        (self.temp / name).write_text(f"#!/bin/sh\n{line}\n")
        (self.temp / name).chmod(0o755)

    @property
    def summary(self):
        return (self.temp / "summary").read_text("utf-8")

    def workflow(self, name, context):
        (job,) = yaml.safe_load(WORKFLOWS[name])["jobs"].values()
        return self._steps(job["steps"], context)

    def action(self, inputs):
        assert inputs.keys() <= ACTION["inputs"].keys()
        context = {
            f"inputs.{name}": inputs.get(name, spec.get("default", "")) for name, spec in ACTION["inputs"].items()
        }
        context |= {"github.action_path": str(PROJECT), "steps.python.outputs.python-path": sys.executable}
        context = self._steps(ACTION["runs"]["steps"], context)
        return {name: context.get(spec["value"].strip("${} "), "") for name, spec in ACTION["outputs"].items()}

    def _steps(self, steps, context):
        for step in steps:
            outputs = {}
            if step.get("uses") == OURS:
                outputs = self.action(filled(step["with"], context))
            elif "run" in step:
                outputs = self._shell(step["run"], filled(step.get("env", {}), context))
            context |= {f"steps.{step.get('id')}.outputs.{name}": value for name, value in outputs.items()}
        return context

    def _shell(self, script, variables):
        (self.temp / "output").write_text("")
        variables |= {
            "PATH": f"{self.temp / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "RUNNER_TEMP": str(self.temp),
            "GITHUB_OUTPUT": str(self.temp / "output"),
            "GITHUB_STEP_SUMMARY": str(self.temp / "summary"),
        }
        command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
        done = subprocess.run(command, cwd=self.workspace, env=os.environ | variables, capture_output=True, text=True)
        self.log += done.stdout + done.stderr
        if done.returncode:
            raise StepFailed(f"exit {done.returncode}: {self.log}")
        return dict(line.split("=", 1) for line in (self.temp / "output").read_text().splitlines())


def filled(values, context):
    return {name: re.sub(r"\$\{\{ (\S+) }}", lambda m: context[m[1]], str(value)) for name, value in values.items()}


def test_pages_workflow_builds_the_folder_that_it_uploads(repo):
    project = repo(SOUND)
    context = Runner(project).workflow("Pages", {"steps.pages.outputs.base_url": "https://example.invalid/docs"})
    site = project.path / context["steps.site.outputs.path"]
    assert {"index.html", "report.html", "badge.svg", "404.html"} <= set(os.listdir(site))
    assert "https://example.invalid/docs/index.html" in (site / "sitemap.xml").read_text()


@pytest.mark.parametrize("is_first", [True, False])
def test_release_workflow_attaches_a_report_with_the_changes_since_the_last_version(repo, is_first):
    project = repo(SOUND)
    if not is_first:
        project.git("tag", "v1.0.0")
        project.commit().git("tag", "v1.1.0-rc1")
        project.commit().git("tag", "nightly")
        project.write({"AGENTS.md": "Write long commit bodies.\n"}).commit()
    project.git("tag", "v2.0.0")
    runner = Runner(project)
    runner.workflow("Release report", {"github.token": "unused", "github.ref_name": "v2.0.0"})
    assert "gh release create v2.0.0 report.html" in runner.log
    assert ("From v1.0.0" in (project.path / "report.html").read_text("utf-8")) is not is_first


def pull_request(repo, added_line):
    project = repo({"AGENTS.md": "Read [the old guide](old.md).\n"})
    project.git("update-ref", "refs/remotes/origin/main", "HEAD")
    return Runner(project.write({"AGENTS.md": f"{added_line}\n\nRead [the old guide](old.md).\n"}).commit())


def test_gate_passes_a_pull_request_that_adds_no_fault(repo):
    runner = pull_request(repo, "Use tabs.")
    runner.workflow("Agent context", {"github.base_ref": "main"})
    assert "::error" not in runner.log
    assert "gained, line 1: Use tabs." in runner.summary


def test_gate_fails_on_a_new_fault_and_still_writes_its_summary(repo):
    runner = pull_request(repo, "Read [the new guide](new.md).")
    with pytest.raises(StepFailed, match=r"^exit 1"):
        runner.workflow("Agent context", {"github.base_ref": "main"})
    assert re.search(r"^::error file=AGENTS.md,line=1\b.*new\.md", runner.log, re.M)
    assert "\n## What changed for agents" in runner.summary


def test_inputs_are_never_run(repo):
    project = repo(SOUND)
    title = '"; touch ran; $(touch ran) `touch ran` --help'
    Runner(project).action({"command": "report", "title": title, "output": "my report.html", "no-source": "true"})
    report = (project.path / "my report.html").read_text("utf-8")
    assert "$(touch ran)" in report
    assert "short commit subjects" not in report
    assert not (project.path / "ran").exists()
    assert all("${{" not in step.get("run", "") for step in ACTION["runs"]["steps"])


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"command": "serve"}, "must be check, build or report"),
        ({"command": "build", "no-source": "yes"}, "no-source must be true or false"),
        ({"command": "build", "output": "a\nb=c"}, "must be one line"),
        ({"command": "report", "output": "AGENTS.md"}, "exists; name another file"),
        ({"since": "v9"}, "unknown revision 'v9'"),
        ({"title": "Ours"}, "--title"),
    ],
)
def test_bad_inputs_are_refused(repo, inputs, message):
    with pytest.raises(StepFailed, match=f"^exit 2: .*{message}"):
        Runner(repo(SOUND)).action(inputs)


def test_the_manual_lists_every_input():
    assert re.findall(r"^\| `([a-z-]+)` \|", MANUAL, re.M) == list(ACTION["inputs"])


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_accepts_the_workflows_and_the_action(repo):
    """It checks inputs only for a local action, and steps only in a workflow, so ours is made both."""
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    as_workflow = yaml.safe_dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"action": job}})
    texts = [as_workflow, *(text.replace(OURS, "./") for text in WORKFLOWS.values())]
    files = {f".github/workflows/{number}.yml": text for number, text in enumerate(texts)}
    project = repo(files | {"action.yml": (PROJECT / "action.yml").read_bytes()})
    done = subprocess.run(["actionlint"], cwd=project.path, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")
