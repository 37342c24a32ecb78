import pytest

from built_site import build
from support import Repo


@pytest.fixture
def theme(tmp_path):
    return lambda files: Repo(tmp_path / "theme").write(files).path


@pytest.mark.parametrize("name", ["custom.css", "Custom.css", "CUSTOM.CSS"])
def test_colour_tokens_alone_can_be_overridden(repo, theme, name):
    tokens = ":root { --accent: #6b3fa0; }"
    site = build(repo({"AGENTS.md": "Hi.\n"}), "--no-js", "--theme", theme({name: f"\ufeff{tokens}\r\n"}))
    assert site.files["assets/site.css"].decode().endswith(f"}}\n{tokens}\n")
    assert site.holding(tokens) == ["assets/site.css", "report.html"]


def test_one_template_can_extend_the_one_it_replaces(repo, theme):
    base = '{% extends "default/base.html" %}{% block footer %}<p>Kept by Platform</p>{{ super() }}{% endblock %}'
    site = build(repo({"AGENTS.md": "Hi.\n"}), "--no-js", "--theme", theme({"base.html": base}))
    assert site.holding("Kept by Platform") == sorted(name for name in site.files if name.endswith(".html"))
    assert "Kept by Platform Scopeatlas" in site.page("index.html").text


def test_a_page_can_add_to_its_default(repo, theme):
    overview = '<p>Ask Platform.</p>{% include "default/overview.html" %}'
    site = build(repo({"AGENTS.md": "Hi.\n"}), "--no-js", "--theme", theme({"overview.html": overview}))
    assert "Ask Platform. What coding agents are told" in site.page("index.html").text


@pytest.mark.parametrize("template", ["\n{% if %}", "\n{{ no_such_name }}", "\n{{ 1 / 0 }}", '\n{% include "gone" %}'])
def test_a_faulty_template_is_named_with_its_line(repo, theme, template):
    project = repo({"AGENTS.md": "Hi.\n"})
    code, _, err = project.run("build", "--no-js", "--theme", theme({"overview.html": template}))
    assert (code, err.count("\n")) == (2, 1)
    assert "overview.html:2" in err
    assert project.git("status", "--porcelain") == ""
