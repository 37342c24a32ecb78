import pytest

from trim_support import guide, kinds, proposals


@pytest.mark.parametrize(
    ("rule", "config", "text", "cited"),
    [
        ("Use single quotes.", ".prettierrc", '{\n"singleQuote": true}', "`singleQuote = true` in `.prettierrc:2`"),
        ("Use single quotes.", ".prettierrc", '{"singleQuote": false}', None),
        ("Use single quotes.", ".prettierrc", '{"overrides": [{"options": {"singleQuote": true}}]}', None),
        ("Indent with 2 spaces.", ".editorconfig", "[*]\nindent_size = 2\n", "`indent_size = 2` in `.editorconfig:2`"),
        ("Python: use single quotes.", ".prettierrc", '{"singleQuote": true}', None),
        ("Indent with 2 spaces.", ".editorconfig", "[*.yml]\nindent_size = 2\n", None),
        ("Line length is 100.", "pyproject.toml", "[tool.ruff]\nline-length = 100\n", "`line-length = 100`"),
        ("Line length is 100.", "pyproject.toml", "[tool.ruff]\nline-length = 88\n", None),
        ("Commit subjects: 72 characters.", "ruff.toml", "line-length = 72\n", None),
        ("Sort imports.", "ruff.toml", '[lint]\nselect = ["E", "I"]\n', "`select = I`"),
        ("Sort imports.", "ruff.toml", '[lint]\nselect = ["ICN"]\n', None),
        (
            "Prefer `const`.",
            "eslint.config.js",
            'export default [{rules: {"prefer-const": "error"}}]',
            "`prefer-const = error`",
        ),
        ("Prefer `const`.", "eslint.config.js", 'export default [{rules: {"prefer-const": "off"}}]', None),
    ],
)
def test_a_style_rule_goes_only_where_a_setting_agrees_with_it(repo, rule, config, text, cited):
    found = proposals(repo(guide(f"- {rule}\n\n") | {config: text}))
    assert [cited in each["replacement"] for each in found] == ([True] if cited else [])


def test_a_prohibition_or_half_of_a_rule_stays_though_a_tool_enforces_it(repo):
    rules = guide("- Never use semicolons.\n- Use tabs and short functions.\n- Never use `any`.\n\n")
    tools = {".prettierrc": "semi: false\nuseTabs: true\n", "biome.json": '{"linter": {"noExplicitAny": "error"}}'}
    assert kinds(repo(rules | tools)) == []


def test_a_detail_of_another_item_stays_though_a_tool_enforces_it(repo):
    rules = guide("- Prettier formats with\n  - Tabs\n  - Single quotes\n\n")
    assert kinds(repo(rules | {".prettierrc": "singleQuote: true\n"})) == []


@pytest.mark.parametrize(("skipped", "is_proposed"), [("dist/**", True), ("**/*.js", False)])
def test_a_rule_stays_where_its_tool_skips_much_of_the_code(repo, skipped, is_proposed):
    config = f'{{"rules": {{"consistent-type-imports": "error"}}, "ignorePatterns": ["{skipped}"]}}'
    files = {".oxlintrc.json": config, "src/a.ts": "", "src/b.js": ""}
    assert bool(kinds(repo(guide("- Use type-only imports.\n\n") | files))) == is_proposed


@pytest.mark.parametrize(("ending", "expected"), [("ts", 1), ("py", 0)])
def test_a_rule_that_names_no_language_is_about_the_main_one(repo, ending, expected):
    files = {f"app/m{number}.{ending}": "x = 1\n" for number in range(3)} | {"web/a.js": "let a\n"}
    made = repo(files | guide("## Code\n\n- Use single quotes.\n\n") | {".prettierrc": '{"singleQuote": true}'})
    assert len(proposals(made)) == expected
