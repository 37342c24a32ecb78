import pytest


class Answer:
    """The JSON of `inspect`, by path."""

    def __init__(self, report):
        self.report = report
        self.loads = [scope["path"] for scope in report["scopes"]]
        self.always = [scope["path"] for scope in report["scopes"] if scope["mode"] == "always"]
        self.scopes = {scope["path"]: scope for scope in report["scopes"]}
        self.listed = {entry["path"]: entry for entry in report["listed"]}
        self.causes = {item["path"]: item["cause"] for item in report["skipped"]}
        self.reasons = {item["path"]: item["reason"] for item in (*report["scopes"], *report["skipped"])}
        self.notes = " ".join(report["notes"])
        self.bytes = report["tokenEstimate"]["bytes"]


@pytest.fixture
def ask(repo):
    """`ask(agent, files, target)` runs `inspect` on a new repository. A file given as None holds its own name."""

    def answer(agent, files, target=".", *, launch=None, symlinks=None):
        files = {name: f"About {name}\n" if text is None else text for name, text in files.items()}
        made = repo(({target: ""} if "." in target[1:] else {}) | files, symlinks=symlinks)
        flags = ("--launch", launch) if launch else ()
        outcome = made.run("inspect", target, "--agent", agent, *flags, "--format", "json")
        assert outcome.code == 0, outcome.err
        return Answer(outcome.json)

    return answer


@pytest.fixture
def skill():
    return lambda name, more="": f"---\nname: {name}\ndescription: Does it\n{more}---\nSteps.\n"
