"""Each manual's example is a repository, in which its rule must fire."""

import re

import pytest

from scopeatlas.rules.registry import RULES

# A caption line, then a fence. The caption is the path, and may say what is special about the file.
EXAMPLE_FILE = re.compile(r"^`([^`\n]+)`(?:, ([^\n]+))?:\n\n(`{3,})\w*\n(.*?)^\3$", re.M | re.S)


def example(manual):
    files, removed, aged = {}, {}, []
    for path, remark, _, text in EXAMPLE_FILE.findall(manual.partition("\n## Example\n")[2]):
        text = re.sub(r"<U\+([0-9A-F]{4,6})>", lambda match: chr(int(match[1], 16)), text)
        if times := re.fullmatch(r"repeated ([\d,]+) times", remark):
            text *= int(times[1].replace(",", ""))
        if remark == "since deleted":
            removed[path] = text
        else:
            files[path] = text.encode("cp1252") if remark == "saved as Windows-1252" else text
        if remark == "last changed a year ago":
            aged.append(path)
    return files, removed, aged


@pytest.mark.parametrize("code", RULES)
def test_manual_has_every_section(code):
    manual = re.sub(r"^(`{3,}).*?^\1$", "", RULES[code].manual, flags=re.M | re.S)
    assert manual.startswith("# ")
    assert re.findall(r"^## (.+)", manual, re.M) == ["Why it matters", "How to fix it", "Example"]


@pytest.mark.parametrize("code", RULES)
def test_example_triggers_its_rule(code, repo):
    files, removed, aged = example(RULES[code].manual)
    found = repo(files, removed=removed, aged=aged).diagnostics(code)
    assert RULES[code].rule.severity in [diagnostic.severity for diagnostic in found]
