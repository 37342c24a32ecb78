"""A name is the repository's own in whichever way its language declares it."""

import pytest

from claim_support import BEFORE, drifted, warnings

DECLARATIONS = [
    ("a.c", "static int\n{}(struct cart *c)\n{{\n}}\n", "cart_total"),
    ("a.h", "const char *{}(void);\n", "cart_name"),
    ("a.cpp", "Money Cart::{}(int tax) const {{\n}}\n", "CartTotal"),
    ("a.dart", "Future<void> {}() async {{\n}}\n", "loadCart"),
    ("a.sh", "{}() {{\n  true\n}}\n", "load_cart"),
    ("a.lua", "function M.{}(cart)\nend\n", "load_cart"),
    ("a.kt", "fun List<Item>.{}(): Int = 0\n", "cartTotal"),
    ("a.cs", "class A\n{{\n    public decimal {} {{ get; set; }}\n}}\n", "CartTotal"),
    ("A.java", "class A {{\n    private final int {} = 3;\n}}\n", "maxItems"),
    ("A.java", "interface A {{\n    List<Item> {}(long id);\n}}\n", "findItems"),
    ("a.go", "type Config struct {{\n\t{} int\n}}\n", "MaxItems"),
    ("a.go", "const (\n\tOpen = iota\n\t{}\n)\n", "HalfPaid"),
    ("a.rs", "pub enum Error {{\n    Empty,\n    {}(u32),\n}}\n", "CartMissing"),
    ("a.swift", "class A {{\n    @Published private(set) var {}: [Item] = []\n}}\n", "cartItems"),
    ("a.rb", "class A\n  scope :{}, -> {{ all }}\nend\n", "still_open"),
    ("a.js", "exports.{} = 1\n", "cartLimit"),
    ("a.sql", "CREATE TABLE IF NOT EXISTS public.{} (id int);\n", "cart_items"),
    ("a.proto", "service Shop {{\n  rpc {}(A) returns (B);\n}}\n", "GetCart"),
    ("a.tf", 'variable "{}" {{\n}}\n', "cart_region"),
]


@pytest.mark.parametrize(("path", "code", "name"), DECLARATIONS)
def test_a_declared_name_is_missed(after_change, path, code, name):
    assert after_change(f"Mind `{name}`.", {path: code.format(name)}, {path: "\n"}) == [name]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.c", "extern int cart_total(struct cart *c);\n"),
        ("a.c", "int main(void) {\n    return cart_total(c);\n}\n"),
        ("a.rs", "fn main() {\n    run(\n        cart_total,\n    );\n}\n"),
        ("a.py", "cart_total(await lines)\n"),
    ],
)
def test_a_name_that_was_only_used_may_be_a_librarys(after_change, path, code):
    assert after_change("Mind `cart_total`.", {path: code}, {path: "\n"}) == []


@pytest.mark.parametrize(
    ("span", "path", "code"),
    [(".{}", "a.css", ".{} {{\n  color: red;\n}}\n"), ("shop.cart.{}", "a.properties", "shop.cart.{}=10\n")],
)
def test_a_dashed_name_is_repaired(after_change, span, path, code):
    before, after = {path: code.format("max-items")}, {path: code.format("item-limit")}
    assert after_change(f"Use `{span.format('max-items')}`.", before, after) == ["max-items -> item-limit"]


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("a.cpp", '[[deprecated("no")]]\nvoid fetch_user();\n'),
        ("a.swift", "@available(*, deprecated)\nfunc fetch_user() {}\n"),
        ("a.py", 'def fetch_user():\n    """Old."""\n    warnings.warn(\n        "no", DeprecationWarning)\n'),
    ],
)
def test_markers_of_deprecation(repo, path, code):
    assert warnings(repo({path: code, "AGENTS.md": "Use `fetch_user()`.\n"})) == ["fetch_user"]


def test_a_warning_about_one_parameter_deprecates_nothing(repo):
    code = 'def fetch_user(old):\n    if old:\n        warnings.warn("no", DeprecationWarning)\n'
    assert warnings(repo({"a.py": code, "AGENTS.md": "Use `fetch_user()`.\n"})) == []


def test_a_mock_keeps_no_name_alive(after_change):
    after = {"src/shop/cart.ts": "\n", "src/__mocks__/cart.ts": "export const cartTotal = jest.fn()\n"}
    assert after_change("Use `cartTotal()`.", BEFORE, after) == ["cartTotal"]


@pytest.mark.parametrize(
    ("name", "path", "before", "after"),
    [
        ("DATABASE_URL", "a.py", 'os.environ["DATABASE_URL"]\n', "class S(BaseSettings):\n    database_url: str\n"),
        ("OPENAI_API_KEY", "a.py", 'import openai\nos.environ["OPENAI_API_KEY"]\n', "import openai\n"),
        ("getPrice", "A.java", "int price;\npublic int getPrice() {}\n", "import lombok.Getter;\nint price;\n"),
        ("unitPrice", "a.rs", "    unitPrice: u32,\n", '#[serde(rename_all = "camelCase")]\n    unit_price: u32,\n'),
        ("localhost:5173", "vite.config.ts", "export default { port: 5173 }\n", "export default {}\n"),
    ],
)
@pytest.mark.parametrize("is_provided", [True, False])
def test_a_library_may_provide_what_the_code_no_longer_spells(after_change, name, path, before, after, is_provided):
    found = after_change(f"Mind `{name}`.", BEFORE | {path: before}, {path: after if is_provided else None})
    assert bool(found) != is_provided


@pytest.mark.parametrize(
    "text", ["| Service | Port |\n|---|---|\n| web | 3030 |", "It listens on :3030.", "It listens on `:3030`."]
)
def test_ways_to_give_a_port(after_change, text):
    code = "services:\n  web:\n    ports:\n      - {}:80\n"
    found = after_change(text, {"compose.yml": code.format(3030)}, {"compose.yml": code.format(4040)})
    assert found == ["3030 -> 4040"]


def test_a_number_in_another_column_is_no_port(after_change):
    assert after_change("| Port | Limit |\n|---|---|\n| web | 3030 |", {"a.py": "port = 3030\n"}, {"a.py": "\n"}) == []


@pytest.mark.parametrize("text", ["Set SHOP_TOKEN first.", '```powershell\n$env:SHOP_TOKEN = "x"\n```'])
def test_ways_to_give_a_variable(after_change, text):
    assert after_change(text, {"a.ts": "use(process.env.SHOP_TOKEN)\n"}, {"a.ts": "\n"}) == ["SHOP_TOKEN"]


def test_a_test_that_go_is_to_run(tmp_path):
    before = {"AGENTS.md": "Run `go test -run '^TestTotalRounds$'`.\n", "a_test.go": "func TestTotalRounds(t *T) {}\n"}
    assert warnings(drifted(tmp_path, before, {"a_test.go": "\n"})) == ["TestTotalRounds"]


def test_go_runs_every_test_that_starts_so(after_change):
    before, after = {"a_test.go": "func TestLogin(t *T) {}\n"}, {"a_test.go": "func TestLoginFails(t *T) {}\n"}
    assert after_change("Run `go test -run TestLogin`.", before, after) == []


def test_a_helper_that_warns_is_not_deprecated(repo):
    code = "def warn_old(text):\n    warnings.warn(text, DeprecationWarning)\n"
    assert warnings(repo({"a.py": code, "AGENTS.md": "Use `warn_old()`.\n"})) == []


def test_a_default_port_gives_way_to_another(after_change):
    before, after = "export default { port: 5173 }\n", "const chosen = 3000\nexport default make(chosen)\n"
    assert after_change("Open `localhost:5173`.", {"vite.config.ts": before}, {"vite.config.ts": after}) == ["5173"]
