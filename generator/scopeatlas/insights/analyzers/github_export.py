"""Reads what `gh` exported: pull requests with their checks, and the comments that reviewers left on lines."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import UNSET, Struct, UnsetType, ValidationError, convert

from scopeatlas.insights.json_files import BadFileError, read_json
from scopeatlas.model.errors import ScopeatlasError

REQUESTS_EXPORT = "gh pr list --state all --limit 200 --json number,reviews,files,statusCheckRollup"
COMMENTS_EXPORT = "gh api repos/{owner}/{repo}/pulls/comments"
FAILURES = ("FAILURE", "TIMED_OUT", "STARTUP_FAILURE", "ERROR")


class Review(Struct):
    state: str | None = None


class File(Struct):
    path: str


class Check(Struct):
    """A check run has a `conclusion`, and a commit status a `state`."""

    conclusion: str | None = None
    state: str | None = None


class PullRequest(Struct, rename={"checks": "statusCheckRollup"}):
    """`gh` writes exactly the fields that it was asked for. `checks` are those of the last commit."""

    number: int
    reviews: list[Review] | None
    files: list[File] | None
    checks: list[Check] | UnsetType | None = UNSET

    @property
    def rounds(self) -> int:
        return sum(review.state == "CHANGES_REQUESTED" for review in self.reviews or ())

    @property
    def failed_checks(self) -> int:
        return sum((check.conclusion or check.state) in FAILURES for check in self.checks or ())

    @property
    def paths(self) -> list[str]:
        return [file.path for file in self.files or ()]


class User(Struct):
    type: str = "User"


class Comment(Struct):
    id: int
    path: str
    pull_request_url: str
    in_reply_to_id: int | None = None
    user: User | None = None

    @property
    def request(self) -> str:
        """The number of its pull request."""
        return self.pull_request_url.rpartition("/")[2]

    @property
    def is_counted(self) -> bool:
        """A reply raises no new point, and a bot comments on everything."""
        return self.in_reply_to_id is None and not (self.user and self.user.type == "Bot")


class Export(NamedTuple):
    """`comments` is None when none were exported."""

    requests: list[PullRequest]
    comments: list[Comment] | None

    @property
    def has_checks(self) -> bool:
        return any(request.checks is not UNSET for request in self.requests)


def read_exports(files: Sequence[Path]) -> Export:
    """The kind of each file is told from its content. Newest pull request first."""
    requests: dict[int, PullRequest] = {}
    comments: dict[int, Comment] = {}
    has_empty_file = False
    for file in files:
        try:
            items = _items(read_json(file))
            has_empty_file = has_empty_file or not items
            if any("pull_request_url" in item for item in items[:1]):
                comments |= {comment.id: comment for comment in convert(items, list[Comment])}
            else:
                requests |= {request.number: request for request in convert(items, list[PullRequest])}
        except (BadFileError, ValidationError) as error:
            message = f"'{file}' is the output of neither `{REQUESTS_EXPORT}` nor `{COMMENTS_EXPORT}`: {error}"
            raise ScopeatlasError(message) from None
    counted = [comment for comment in comments.values() if comment.is_counted]
    # An empty list shows no kind. Beside pull requests, it is their comments.
    has_comments = comments or (requests and has_empty_file)
    return Export([requests[number] for number in sorted(requests, reverse=True)], counted if has_comments else None)


def _items(content: Any) -> list[dict[str, Any]]:
    """`gh api --paginate --slurp` writes a list of pages."""
    pages = convert(content, list[dict[str, Any] | list[dict[str, Any]]])
    return [item for page in pages for item in (page if isinstance(page, list) else [page])]
