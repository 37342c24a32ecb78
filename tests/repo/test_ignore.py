import random

from scopeatlas.model.limits import MAX_IGNORE_GLOBS
from scopeatlas.repo.ignore import IgnorePatterns

FILES = ["a.md", ".b", "[", "a/a.md", "a/b/a.md", "a/b/c", "b/a/c", "b/ab", "c d/#"]
SEGMENTS = ["a", "b", "c", "*", "**", "*.md", "?", "a*", "[ab]", "[!a]", "[", "\\[", "\\#", "c d", "."]


def test_patterns_mean_what_they_mean_to_git(repo):
    made, dice = repo(dict.fromkeys(FILES, "")), random.Random(1)
    made.git("read-tree", "--empty")

    def pattern():
        body = "/".join(dice.choices(SEGMENTS, k=dice.choice([1, 1, 2, 3])))
        return dice.choice(["", "", "/", "!"]) + body + dice.choice(["", "", "/", " "])

    for _ in range(150):
        lines = [pattern() for _ in range(4)]
        made.write({".git/info/exclude": "\n".join(lines)})
        ignored = made.git("ls-files", "--others", "--ignored", "--exclude-standard").splitlines()
        assert sorted(filter(IgnorePatterns(lines).covers, FILES)) == sorted(ignored), lines


def test_only_globs_count_towards_the_limit():
    names = [f"a{number}" for number in range(MAX_IGNORE_GLOBS + 1)]
    assert not IgnorePatterns(names).is_past_limit
    assert IgnorePatterns(["*"] * len(names)).is_past_limit
