"""A file as people save it gives the clean file's result, or a diagnostic that names the cause."""

import pytest

CLEAN = {
    "AGENTS.md": "# Café\n\n- Read [this](gone.md).\n",
    ".claude/skills/a/SKILL.md": "---\nname: a\ndescription: Café work\n---\nSteps.\n",
    ".claude/rules/py.md": "---\npaths:\n  - '*.py'\n---\nCafé.\n",
    ".cursor/rules/py.mdc": "---\ndescription: Café\nglobs: **/*.py\nalwaysApply: false\n---\nText.\n",
    ".gemini/settings.json": '{\n  "theme": "Café",\n  "context": {"fileName": "AGENTS.md"}\n}\n',
}
SAME_MEANING = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "trailing blanks": lambda text: text.replace("\n", " \t\n"),
    "tabs": lambda text: text.replace(": ", ":\t"),
    "no final line end": str.rstrip,
    "blank lines at the end": lambda text: f"{text}\n\n",
}


def result(made):
    analysis = made.analyze()
    chains = [analysis.chain(agent, "x.py") for agent in analysis.agents]
    return (
        [([scope.path for scope in chain.scopes], chain.listed) for chain in chains],
        [(diagnostic.code, diagnostic.sources) for diagnostic in analysis.diagnostics],
    )


@pytest.mark.parametrize("way", SAME_MEANING)
def test_the_way_of_saving_changes_nothing(repo, way):
    files = CLEAN | {"scopeatlas.toml": 'agents = ["zed"]\n', "x.py": ""}
    assert result(repo({name: SAME_MEANING[way](text) for name, text in files.items()})) == result(repo(files))


@pytest.mark.parametrize(("encoding", "cause"), [("cp1252", "Windows-1252"), ("utf-16", "UTF-16")])
def test_another_encoding_is_named(repo, encoding, cause):
    found = repo({name: text.encode(encoding) for name, text in CLEAN.items()}).diagnostics("not-utf8")
    assert {diagnostic.sources[0].path for diagnostic in found if cause in diagnostic.message} == set(CLEAN)
