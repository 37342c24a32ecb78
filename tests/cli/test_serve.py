import json
import re
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from scopeatlas.render.site.urls import file_page


class Preview:
    def __init__(self, project, process):
        self.project, self._process = project, process
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])

    def get(self, path, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request("GET", path, headers=headers)
        with connection.getresponse() as response:
            return response.status, response.read().decode()

    def wait_for(self, start):
        return next(line for line in self._process.stderr if line.startswith(start))


@pytest.fixture
def preview(repo, tmp_path):
    project = repo({"AGENTS.md": "Use tabs.\n"})
    (tmp_path / "pulls.json").write_text("[]")
    (tmp_path / "logs").mkdir()
    flags = ["--port", "0", "--no-js", "--github", tmp_path / "pulls.json", "--logs", tmp_path / "logs", "--tags", "v*"]
    command = [sys.executable, "-m", "scopeatlas", "serve", *flags]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=project.path, text=True, **pipes) as process:
        try:
            yield Preview(project, process)
        finally:
            process.terminate()


def test_it_rebuilds_on_change_and_outlives_a_bad_edit(preview):
    page = f"/{file_page('AGENTS.md')}"
    assert "Use tabs." in preview.get(page)[1]
    preview.project.write({"scopeatlas.toml": "titel = 1"})
    assert "scopeatlas.toml" in preview.wait_for("Still serving")
    assert "Use tabs." in preview.get(page)[1]
    preview.project.write({"AGENTS.md": "Use spaces.\n"}).remove("scopeatlas.toml")
    preview.wait_for("Rebuilt")
    assert "Use spaces." in preview.get(page)[1]


def test_it_follows_an_export_outside_the_repository(preview, tmp_path):
    (tmp_path / "pulls.json").write_text('[{"number": 1, "reviews": [], "files": []}]')
    preview.wait_for("Rebuilt")
    assert "Read 1 pull request." in preview.get("/data/reports/github-data.json")[1]


def test_it_follows_tags_and_logs(preview, tmp_path):
    preview.project.git("tag", "v1")
    preview.wait_for("Rebuilt")
    assert "Found 1 tagged commit" in preview.get("/changes.html")[1]
    line = {"type": "user", "cwd": str(preview.project.path), "message": {"content": "Go"}}
    (tmp_path / "logs/a.jsonl").write_text(json.dumps(line))
    preview.wait_for("Rebuilt")
    assert "Read 1 session" in preview.get("/data/reports/agent-logs/local.json")[1]


def test_it_serves_only_the_site_and_only_under_its_own_name(preview):
    assert preview.get("/")[0] == 200
    assert preview.get("/AGENTS.md")[0] == 404
    assert preview.get("/", Host="example.invalid")[0] == 403
    assert preview.project.git("status", "--porcelain") == ""


def test_a_port_that_is_taken_gets_one_line(repo):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = repo({"AGENTS.md": "Hi.\n"}).run("serve", "--port", taken.getsockname()[1])
    assert code == 2
    assert "choose another with --port" in err
