"""What holds for every page of a site."""

import json
import os
import re
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from built_site import Site, build
from kitchen_sink import kitchen_sink


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return kitchen_sink(tmp_path_factory.mktemp("shop") / "shop")


@pytest.fixture(scope="module")
def site(shop):
    return build(shop)


def test_every_link_and_anchor_leads_somewhere(site):
    assert site.faults() == []


def test_every_page_has_a_policy_that_allows_nothing_from_outside(site):
    for name in (name for name in site.files if name.endswith(".html")):
        (policy,) = [text for text in site.page(name).values("content", "meta") if "default-src" in text]
        assert policy.startswith("default-src 'none'"), name
        assert "http" not in policy


def test_names_survive_hosts_and_disks_that_fold_case(repo):
    site = build(repo({".claude/rules/a.md": "One.\n", "_a/AGENTS.md": "Two.\n", "_A/AGENTS.md": "Three.\n"}))
    assert [name for name in site.files if re.search(r"(^|/)[._]|[A-Z]", name)] == [".nojekyll"]
    assert "Three." in site.file_page("_A/AGENTS.md").text
    assert "Three." not in site.file_page("_a/AGENTS.md").text


def test_a_copy_elsewhere_gives_the_same_bytes_under_another_hash_seed(shop, site, tmp_path):
    copy = shutil.copytree(shop.path, tmp_path / "elsewhere")
    command = [sys.executable, "-m", "scopeatlas", "build", copy, "-o", tmp_path / "site"]
    subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "LC_ALL": "C"})
    assert Site(tmp_path / "site").files == site.files
    assert site.holding(str(shop.path)) == []
    assert shop.git("status", "--porcelain") == ""


def test_markup_in_text_and_names_stays_text(repo):
    attack = '<img src=x onerror=go()> <script>go()</script> <a href="javascript:go()" onclick="go()">a</a>'
    files = {
        "AGENTS.md": f"# {attack}\n\n{attack} [b](javascript:go()) [c](<{attack}>) {{{{ 7 * 7 }}}}\n",
        'a"b <img src=x>&#?/AGENTS.md': "[up](../AGENTS.md)\n",
        ".claude/skills/x/SKILL.md": f"---\nname: <img src=x>\ndescription: '{attack}'\n---\n",
    }
    site = build(repo(files), "--no-js", "--external-links", "--title", attack)
    assert site.faults() == []
    for page in (site.page(name) for name in site.files if name.endswith(".html")):
        assert "img" not in page.tags
        assert all(found.get("type") == "text/plain" for tag, found in page.elements if tag == "script")
        assert not page.values("onclick")
        assert not [url for url in page.values("href") if "javascript" in url]
    assert "{{ 7 * 7 }}" in site.file_page("AGENTS.md").text


def test_invisible_characters_are_spelt_out(repo):
    page = build(repo({"AGENTS.md": "Run \u202ethis and &#x202e;that.\n"}), "--no-js").file_page("AGENTS.md")
    assert "Run \\u{202e}this and \\u{202e}that." in page.text
    assert "\u202e" not in page.source


def test_secrets_and_ignored_files_reach_no_output(repo):
    files = {
        "CLAUDE.md": "Connect with `postgres://app:CANARY0pw@db.example.invalid/app`.\n\n@private.md\n",
        ".mcp.json": '{"mcpServers": {"a": {"command": "a", "env": {"DB": "CANARY1"}}}}',
        ".claude/skills/a/SKILL.md": "---\nname: a\ndescription: A.\n---\n",
        ".claude/skills/a/run.sh": "AUTH_TOKEN=CANARY2x9 ./notify\n",
        ".gitignore": "private.md\n",
        "private.md": "CANARY3\n",
    }
    site = build(repo(files))
    assert site.holding("CANARY") == []
    assert "[REDACTED]" in site.file_page(".mcp.json").text


def test_no_source_publishes_findings_but_no_text(repo):
    sentence = "Always run the CANARY suite before you push anything to the main branch.\n"
    files = {
        "AGENTS.md": f"# CANARY\n\n{sentence}\n[CANARY](gone.md)\n",
        "a/AGENTS.md": sentence,
        ".claude/skills/a/SKILL.md": "---\nname: a\ndescription: CANARY\n---\n",
    }
    site = build(repo(files), "--no-source")
    assert site.holding("CANARY") == []
    assert "AGENTS.md:5" in site.page("findings.html").text
    assert site.faults() == []


def test_no_js_leaves_no_script_and_no_dead_control(repo):
    site = build(repo({"AGENTS.md": "[a](a.md)\n", "a.md": "A.\n"}), "--no-js")
    assert [name for name in site.files if name.endswith(".js") or "explorer" in name] == []
    assert site.holding("<script") == ["report.html"]
    assert "input" not in site.page("search.html").tags | site.page("scopes.html").tags
    assert "a.md" in site.page("search.html").text
    assert site.faults() == []


@pytest.mark.parametrize(("flags", "is_linked"), [((), False), (("--external-links",), True)])
def test_links_to_other_sites_are_text_unless_asked_for(repo, flags, is_linked):
    page = build(repo({"AGENTS.md": "[Docs](https://example.invalid/a)\n"}), "--no-js", *flags).file_page("AGENTS.md")
    assert ("https://example.invalid/a" in page.values("href")) == is_linked


def test_a_base_url_adds_a_sitemap_and_a_404_page_that_works_at_any_depth(repo):
    site = build(repo({"AGENTS.md": "Hello.\n"}), "--no-js", "--base-url", "https://example.invalid/atlas")
    listed = [url[0].text for url in ElementTree.fromstring(site.files["sitemap.xml"])]
    pages = {name for name in site.files if name.endswith(".html")} - {"404.html", "report.html"}
    assert set(listed) == {f"https://example.invalid/atlas/{name}" for name in pages}
    assert "https://example.invalid/atlas/index.html" in site.page("404.html").values("href", "a")
    assert "style" in site.page("404.html").tags


def test_the_badge_gives_the_verdict(site):
    level = json.loads(site.files["data/findings.json"])["overall_score"]["level"]
    assert ElementTree.fromstring(site.files["badge.svg"]).get("aria-label") == f"agent context: {level}"


def test_a_vault_without_agent_files_gets_its_findings_but_no_verdict(repo):
    overview = build(repo({".obsidian/app.json": "{}", "Home.md": "[[Gone]]\n"}), "--no-js").page("index.html")
    assert "verdict neutral" in overview.values("class")
    assert "wikilink" in overview.text


def test_a_repository_without_context_is_told_so_and_not_praised(repo):
    site = build(repo({"main.py": ""}))
    overview = site.page("index.html").text
    assert "No agent context" in overview
    assert not re.search("productive|healthy|fine", overview, re.IGNORECASE)
    assert b"agent context: none" in site.files["badge.svg"]
    assert site.faults() == []
