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
    result = scan(repo({"api/a.py": "", "web/b.py": ""}), github=tmp_path / "prs.json")
    written = result.reports["reports/github-data.json"]
    [insight] = written["insights"]
    assert (insight["id"], insight["subcategory"], insight["affected_areas"]) == (
        "GH-001",
        "RAF-104",
        ["api", "api/a.py"],
    )
    assert [item["location"] for item in insight["evidence"]] == ["PR #3", "PR #2", "PR #1"]
    assert metrics_of(written) == {"pull_requests_analyzed": 7, "pull_requests_with_changes_requested": 6}
    assert "private words" not in json.dumps(result)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"[{", "not valid JSON"),
        (b"{}", "Expected `array`"),
        (b'[{"number": 1, "files": []}]', "field `reviews`"),
        ("[]".encode("utf-16"), "not UTF-8"),
        (b"[" * 100 + b"]" * 100, "nests more than"),
    ],
)
def test_a_wrong_export_is_refused_with_its_cause(repo, tmp_path, content, cause):
    (tmp_path / "prs.json").write_bytes(content)
    with pytest.raises(ScopeatlasError, match=cause):
        scan(repo({"a.py": ""}), github=tmp_path / "prs.json")
