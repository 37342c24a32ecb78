"""Generates a monorepo: per package, 100 files with one instruction file, and a glob rule for one package in four."""

import subprocess
from collections.abc import Iterator
from pathlib import Path


def _package(number: int) -> Iterator[tuple[str, str]]:
    folder = f"packages/group{number // 50}/package{number}"
    instructions = [f"- Keep part {part} of package {number} in `src/area{part}/module0.ts`.\n" for part in range(7)]
    yield (
        f"{folder}/AGENTS.md",
        f"# Package {number}\n\n{''.join(instructions)}\nTest it with `npm run test{number}`.\n",
    )
    yield f"{folder}/package.json", f'{{"name": "package{number}", "scripts": {{"test{number}": "true"}}}}\n'
    for index in range(98):
        area, module = divmod(index, 14)
        imports = f'import {{ value{module - 1} }} from "./module{module - 1}";\n' * bool(module)
        yield (
            f"{folder}/src/area{area}/module{module}.ts",
            f"{imports}export const value{module} = {number * 100 + index};\n",
        )
    if number % 8 == 0:
        yield f".cursor/rules/rule{number}.mdc", f"---\nglobs: {folder}/src/area1/**/*.ts\n---\nMind area {number}.\n"
    if number % 8 == 4:
        yield (
            f".claude/rules/rule{number}.md",
            f"---\npaths: '**/package{number}/src/area2/*.ts'\n---\nMind {number}.\n",
        )


def generate(root: Path, packages: int) -> None:
    """Through `git fast-import`, which is far quicker than adding each file."""
    files = [("AGENTS.md", "# Monorepo\n\nEach package has its own instructions.\n")]
    files += (file for number in range(packages) for file in _package(number))
    commit = "commit refs/heads/main\ncommitter Benchmark <benchmark@example.invalid> 1767225600 +0000\ndata 0\n"
    stream = commit + "".join(f"M 644 inline {name}\ndata {len(text)}\n{text}\n" for name, text in files)
    subprocess.run(["git", "init", "-q", "-b", "main", root], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=root, input=stream.encode(), check=True)
    subprocess.run(["git", "checkout", "-q", "-f", "main"], cwd=root, check=True)
