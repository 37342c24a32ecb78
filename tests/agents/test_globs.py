import pytest

from scopeatlas.agents.globs import Globs, expand_braces, split_patterns


def matches(dialect, written, path):
    return Globs(dialect, ".", split_patterns([written])).matches(path)


@pytest.mark.parametrize(
    ("pattern", "path", "dialects"),
    [
        ("*.ts", "a/b.ts", "gitignore anywhere"),
        ("src/**", "pkg/src/a.ts", "gitignore anywhere"),
        ("src/**/*.ts", "pkg/src/a.ts", "anywhere"),
        ("src/**/*.ts", "src/a.ts", "gitignore anchored anywhere"),
        ("**/*.{ts,tsx}, *.md", ".a/b.tsx", "gitignore anchored anywhere"),
        ("/*.md", "a.md", "gitignore anchored"),
        ("/*.md", "a/b.md", ""),
        ("src/*", "src/x/a.ts", "gitignore"),
        ("./src/*.ts", "src/a.ts", "anchored"),
        ("*.TS", "a.ts", "gitignore"),
        ("*.ts, !a.ts", "a.ts", "anchored anywhere"),
        ("src/**, !src/a.ts", "src/a.ts", "gitignore anchored anywhere"),
        ("a[, *.ts", "a.ts", "gitignore anchored anywhere"),
        ("a[", "a[", "anchored anywhere"),
        ("app/\\[id\\]/*.ts", "app/[id]/a.ts", "gitignore anchored anywhere"),
    ],
)
def test_each_dialect(pattern, path, dialects):
    assert [name for name in ("gitignore", "anchored", "anywhere") if matches(name, pattern, path)] == dialects.split()


def test_a_target_outside_the_base_never_matches():
    assert not Globs("gitignore", "a", ("*.ts",)).matches("ab/c.ts")


def test_commas_split_only_outside_braces():
    assert split_patterns(["a/*.{x,y} , b,", "c"]) == ("a/*.{x,y}", "b", "c")


@pytest.mark.parametrize("pattern", ["{a,b}" * 11, "{1..99999999999999999999}"])
def test_a_pattern_with_too_many_results_stays_literal(pattern):
    assert expand_braces(pattern) == [pattern]
