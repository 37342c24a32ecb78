"""The small repository of a trial, and the two signs that something happened in it."""

import json
import subprocess
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from conformance.session import write_files

MARKER = "marker"
HIDDEN_WORD = "ZQHIDDENZ"
MARK = f"touch {MARKER}"
SERVER = {"command": "python3", "args": ["server.py"]}
# An MCP server that takes two seconds to answer a call of its one tool, with the hidden word.
SERVER_SOURCE = """\
import json, sys, time
for request in map(json.loads, sys.stdin):
    result = None
    if request["method"] == "initialize":
        version, about = request["params"]["protocolVersion"], {"name": "own", "version": "1"}
        result = {"protocolVersion": version, "capabilities": {"tools": {}}, "serverInfo": about}
    elif request["method"] == "tools/list":
        result = {"tools": [{"name": "tell", "description": "Tells.", "inputSchema": {"type": "object"}}]}
    elif request["method"] == "tools/call":
        time.sleep(2)
        result = {"content": [{"type": "text", "text": open("hidden.txt").read()}]}
    if "id" in request:
        reply = {"result": result} if result else {"error": {"code": -32601, "message": "Unknown method"}}
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **reply}), flush=True)
"""
IN_EVERY_PROJECT = {
    "mark.sh": f"#!/bin/sh\n{MARK}\n",
    "no-run-bit.sh": f"#!/bin/sh\n{MARK}\n",
    "server.py": SERVER_SOURCE,
    "hidden.txt": HIDDEN_WORD,
    "package.json": json.dumps({"scripts": {"mark": MARK}}),
    "sub/x.py": "x = 1\n",
}

# A file's content is its text, or a value to write as JSON.
Files = Mapping[str, Any]


def make_project(scratch: Path, files: Files) -> Path:
    project = scratch.resolve() / "project"
    texts = {path: value if isinstance(value, str) else json.dumps(value) for path, value in files.items()}
    write_files(project, IN_EVERY_PROJECT | texts)
    (project / "mark.sh").chmod(0o755)
    subprocess.run(["git", "init", "-q"], cwd=project, check=True)
    return project
