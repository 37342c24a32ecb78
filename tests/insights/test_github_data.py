import json

import pytest

from insight_support import metrics_of, scan
from scopeatlas.model.errors import ScopeatlasError


def request(number, path, *states):
    reviews = [{"state": state, "body": "private words"} for state in states]
    return {"number": number, "title": "private words", "files": [{"path": path}], "reviews": reviews or None}


def test_finds_the_area_with_repeated_rework(repo, tmp_path):
    requests = [
        *(request(number, "api/a.py", "CHANGES_REQUESTED", "APPROVED") for number in (1, 2, 3)),
        request(4, "web/b.py", "CHANGES_REQUESTED"),
        request(5, "web/b.py"),
        *(request(number, "gone/c.py", "CHANGES_REQUESTED") for number in (6, 7)),
    ]
    (tmp_path / "prs.json").write_text(json.dumps(requests), "utf-8-sig")
    result = scan(repo({"api/a.py": "", "web/b.py": ""}), github=(tmp_path / "prs.json",))
    written = result.reports["reports/github-data.json"]
    [insight] = written["insights"]
    assert (insight["id"], insight["subcategory"], insight["affected_areas"]) == (
        "GH-001",
        "RAF-104",
        ["api", "api/a.py"],
    )
    assert [item["location"] for item in insight["evidence"]] == ["PR #3", "PR #2", "PR #1"]
    unknown = {"review_comments": None, "failed_checks": None}
    assert metrics_of(written) == {
        "pull_requests_analyzed": 7,
        "pull_requests_with_changes_requested": 6,
        "by_area": {
            "api": {"pull_requests": 3, "changes_requested": 3, **unknown},
            "web": {"pull_requests": 2, "changes_requested": 1, **unknown},
        },
    }
    assert "private words" not in json.dumps(result)


def comment(number, path, pull, **fields):
    url = f"https://example.invalid/repos/o/r/pulls/{pull}"
    return {"id": number, "path": path, "pull_request_url": url, "body": "private words", "user": None, **fields}


@pytest.mark.parametrize("is_paged", [False, True])
def test_counts_review_comments_and_failed_checks_by_area(repo, tmp_path, is_paged):
    red = [{"name": "private words", "conclusion": "FAILURE"}, {"state": "ERROR"}, {"conclusion": "CANCELLED"}]
    requests = [
        *(request(number, "api/a.py") | {"statusCheckRollup": red} for number in (1, 2, 3)),
        request(4, "web/b.py") | {"statusCheckRollup": None},
    ]
    comments = [
        *(comment(number, "web/b.py", number % 3) for number in range(10)),
        comment(10, "api/a.py", 1),
        comment(11, "api/a.py", 1, in_reply_to_id=10),
        comment(12, "api/a.py", 1, user={"type": "Bot"}),
    ]
    (tmp_path / "prs.json").write_text(json.dumps(requests))
    (tmp_path / "comments.json").write_text(json.dumps([comments[:5], comments[4:]] if is_paged else comments))
    flags = ["--github", tmp_path / "prs.json", "--github", tmp_path / "comments.json"]
    assert repo({"api/a.py": "", "web/b.py": ""}).run("build", "-o", tmp_path / "site", "--no-code", *flags).code == 0
    written = (tmp_path / "site/data/reports/github-data.json").read_text()
    assert metrics_of(json.loads(written))["by_area"] == {
        "api": {"pull_requests": 3, "changes_requested": 0, "review_comments": 1, "failed_checks": 6},
        "web": {"pull_requests": 1, "changes_requested": 0, "review_comments": 10, "failed_checks": 0},
    }
    assert [insight["topic"] for insight in json.loads(written)["insights"]] == ["failed-checks/api", "rework/web"]
    assert "private words" not in written


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[{", "not valid JSON"),
        (b"{}", "Expected `array`"),
        (b'[{"number": 1, "files": []}]', "field `reviews`"),
        (b'[{"id": 1, "pull_request_url": "1"}]', "field `path`"),
        ("[]".encode("utf-16"), "not UTF-8"),
        (b"[" * 100 + b"]" * 100, "nests more than"),
    ],
)
def test_a_wrong_export_is_refused_with_its_cause(repo, tmp_path, content, cause):
    (tmp_path / "prs.json").write_bytes(content)
    with pytest.raises(ScopeatlasError, match=cause):
        scan(repo({"a.py": ""}), github=(tmp_path / "prs.json",))


@pytest.mark.parametrize("empty", ["[]", "[[]]"])
def test_an_empty_export_beside_pull_requests_is_no_comments(repo, tmp_path, empty):
    (tmp_path / "prs.json").write_text(json.dumps([request(1, "api/a.py")]))
    (tmp_path / "comments.json").write_text(empty)
    result = scan(repo({"api/a.py": ""}), github=(tmp_path / "comments.json", tmp_path / "prs.json"))
    assert metrics_of(result.reports["reports/github-data.json"])["by_area"]["api"]["review_comments"] == 0
