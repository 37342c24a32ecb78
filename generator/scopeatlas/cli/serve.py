"""`serve`: a preview on loopback that is rebuilt when the repository changes."""

import os
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from scopeatlas.cli.build import add_build_options, build_site, outcome
from scopeatlas.cli.options import locate, whole_number
from scopeatlas.cli.output import say
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.repo.root import open_tree

LOOPBACK = "127.0.0.1"
QUIET_SECONDS = 0.5
# Looking for changes takes at most about a tenth of the time, however large the repository is.
PAUSE_PER_SECOND_OF_LOOKING = 10


class Handler(SimpleHTTPRequestHandler):
    def parse_request(self) -> bool:
        """Another site can point its own name at loopback, and must not get the preview that way."""
        if not super().parse_request():
            return False
        with suppress(ValueError):
            if urlsplit(f"//{self.headers['Host']}").hostname in (LOOPBACK, "localhost"):
                return True
        self.send_error(HTTPStatus.FORBIDDEN, f"Ask for {LOOPBACK} or localhost")
        return False

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        pass


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=whole_number, default=8000, help="0 takes a free one (default: %(default)s)")
    add_build_options(parser)


def run(arguments: Namespace) -> int:
    with TemporaryDirectory(prefix="scopeatlas-") as scratch, _listen(arguments.port, Path(scratch, "site")) as server:
        # Ending this way too removes the temporary folder.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
        folder = Path(scratch, "site")
        built = list(_state(arguments, Path(scratch)))
        say(outcome(build_site(arguments, folder)))
        print(f"Serving http://{LOOPBACK}:{server.server_port}/ (Ctrl+C ends it)", flush=True)
        while True:
            started = monotonic()
            try:
                if (state := list(_state(arguments, Path(scratch)))) != built:
                    built = state
                    say(f"Rebuilt: {outcome(build_site(arguments, folder))}")
                    # Requests get their turn even so, as a running session's log never stops changing.
                    started = monotonic()
            except (ScopeatlasError, OSError) as error:
                say(f"Still serving the last build: {error}")
            _answer_for(server, QUIET_SECONDS + min(monotonic() - started, 1) * PAUSE_PER_SECOND_OF_LOOKING)


def _listen(port: int, folder: Path) -> ThreadingHTTPServer:
    try:
        return ThreadingHTTPServer((LOOPBACK, port), partial(Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        reason = error.strerror if isinstance(error, OSError) else "the highest is 65535"
        raise ScopeatlasError(f"cannot listen on port {port} ({reason}); choose another with --port") from None


def _answer_for(server: ThreadingHTTPServer, seconds: float) -> None:
    """The main thread takes requests between builds, so that a build is free to fork."""
    server.timeout, end = QUIET_SECONDS, monotonic() + seconds
    while monotonic() < end:
        server.handle_request()


def _state(arguments: Namespace, scratch: Path) -> Iterator[object]:
    """Changes whenever a build could: the commit, the tags and branches, and the size and time of every input."""
    root, _ = locate(arguments)
    tree = open_tree(root, include_ignored=arguments.include_ignored, omitted=[scratch])
    yield tree.history.head, tree.history.refs()
    logs = arguments.logs or ()
    named = [arguments.intro, arguments.config, arguments.since, *(arguments.github or ()), *logs]
    folders = filter(None, (arguments.theme, arguments.reports, *logs))
    below = [file for folder in folders for file in sorted(folder.rglob("*"))]
    for file in (*(f"{root.path}/{path}" for path in tree.files), *filter(None, named), *below):
        with suppress(OSError):
            status = os.lstat(file)
            yield file, status.st_mtime_ns, status.st_size
