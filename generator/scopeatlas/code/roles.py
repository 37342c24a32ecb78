"""Tells a file's language, and whether it is source, a test, a fixture or someone else's, from its path."""

import re
from functools import lru_cache
from typing import Literal

from scopeatlas.model import paths

Role = Literal["source", "test", "declarations", "fixture", "vendored", "generated"]

SUFFIXES = {
    "Python": ".py .pyi",
    "JavaScript": ".js .jsx .mjs .cjs",
    "TypeScript": ".ts .tsx .mts .cts",
    "Vue": ".vue",
    "Svelte": ".svelte",
    "Go": ".go",
    "Rust": ".rs",
    "Java": ".java",
    "Astro": ".astro",
    "C": ".c .h",
    "C#": ".cs",
    "C++": ".cc .cpp .cxx .hpp .hh .cu",
    "Clojure": ".clj .cljs .cljc",
    "Dart": ".dart",
    "Elixir": ".ex .exs",
    "Erlang": ".erl",
    "Haskell": ".hs",
    "Julia": ".jl",
    "Kotlin": ".kt .kts",
    "Lean": ".lean",
    "Lua": ".lua",
    "Objective-C": ".m .mm",
    "OCaml": ".ml .mli",
    "Perl": ".pl .pm",
    "PHP": ".php",
    "PowerShell": ".ps1",
    "R": ".r",
    "Ruby": ".rb",
    "Scala": ".scala",
    "Shell": ".sh .bash .zsh",
    "Solidity": ".sol",
    "Swift": ".swift",
    "Zig": ".zig",
}
LANGUAGE_OF_SUFFIX = {suffix: language for language, suffixes in SUFFIXES.items() for suffix in suffixes.split()}
VENDORED = re.compile(r"/(?:_?vendor(?:ed)?|third[_-]party|node_modules|site-packages|\.yarn)/")
GENERATED_FOLDER = re.compile(r"/_*+generated_*+/")
GENERATED_NAME = re.compile(r"[._](?:generated[._]|(?<=\.)(?:gen|pb)\.\w+$|(?<=_)pb2(?:_grpc)?\.pyi?$)")
FIXTURE = re.compile(r"/(?:_*+fixtures?_*+|testdata|__mocks__|__snapshots__|__testfixtures__)/")
TEST_FOLDER = re.compile(r"/(?:tests?|__tests?__|spec|e2e|(?:integration|unit|e2e)[_-]tests?)/")
TEST_NAME = re.compile(r"^test_|(?:[._-]test|\.test-d|[._]spec|\.e2e|_tests|(?<=[a-z])Tests?)(?=\.\w+$)")
# In Next.js these folders are the segments of an address, so `app/api/test/route.ts` is no test.
# A package that is called `app` is not that folder.
NEXT_ROUTE = re.compile(
    r"((?:.*/)?)(?<!packages/)(?<!apps/)app/(?:(?!_|node_modules/)[^/]++/)++(?:route\.[jt]sx?|(?:page|layout)\.[jt]sx)$"
)
FOLDER_ROLES: tuple[tuple[re.Pattern[str], Role], ...] = (
    (VENDORED, "vendored"),
    (FIXTURE, "fixture"),
    (TEST_FOLDER, "test"),
    (GENERATED_FOLDER, "generated"),
)
SCRIPTS = ("JavaScript", "TypeScript", "Vue", "Svelte")


def language_of(path: str) -> str | None:
    return LANGUAGE_OF_SUFFIX.get(path[path.rfind(".") :].lower())


@lru_cache(65_536)
def role_of(path: str) -> Role:
    folder, _, name = path.rpartition("/")
    of_folder = _role_of_folder(folder)
    if of_folder != "source" and (served := NEXT_ROUTE.match(path)):
        of_folder = _role_of_folder(served[1])
    if name.endswith(".min.js"):
        return "vendored"
    if of_folder in ("vendored", "fixture", "test"):
        return of_folder
    if TEST_NAME.search(name) or name in ("conftest.py", "tests.py", "tests.rs"):
        return "test"
    if of_folder == "generated" or GENERATED_NAME.search(name):
        return "generated"
    return "declarations" if name.endswith((".d.ts", ".d.mts", ".d.cts", ".pyi")) else "source"


@lru_cache(4_096)
def _role_of_folder(folder: str) -> Role:
    return next((role for pattern, role in FOLDER_ROLES if pattern.search(f"/{folder}/")), "source")


def subject_of(path: str) -> str:
    """The name that a file shares with its tests: `cart` for `cart.ts`, `cart.test.ts` and `test_cart.py`."""
    return TEST_NAME.sub("", paths.basename(path)).partition(".")[0].lower()
