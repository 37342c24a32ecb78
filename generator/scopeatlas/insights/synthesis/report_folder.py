"""Loads a folder of insight reports. One that is malformed is named with its fault, and the rest are used."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any

from scopeatlas.insights.json_files import BadFileError, read_json, text
from scopeatlas.insights.synthesis.inputs import Inputs, Report
from scopeatlas.insights.taxonomy import SOURCES
from scopeatlas.model.data import mapping
from scopeatlas.model.errors import ScopeatlasError
from scopeatlas.parse.redact import redacted

SITE_DATA = ("context-inventory.json", "claims.json", "contract.json")


def load_reports(folder: Path, root: Path | None = None, *, taken: Collection[str] = (), quote: bool = True) -> Inputs:
    """Paths below `root` are made relative to it. Without `quote`, snippets are left out.

    `taken` are the names of reports that exist already.
    """
    if not folder.is_dir():
        raise ScopeatlasError(
            f"the reports folder '{folder}' {'is not a folder' if folder.exists() else 'does not exist'}"
        )
    reports, rejected = [], {}
    found = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.[jJ][sS][oO][nN]") if path.is_file()}
    for name, path in sorted(found.items()):
        # Our own output may lie beside or among the reports.
        is_site_data = path.name in SITE_DATA and (path.parent / "reports/context-inventory.json").is_file()
        if path.name == "findings.json" or is_site_data:
            continue
        below = name.removeprefix("reports/").encode(errors="replace").decode()
        file = f"reports/imported/{below}" if f"reports/{below}" in taken else f"reports/{below}"
        try:
            if not path.resolve().is_relative_to(folder.resolve()):
                raise BadFileError("it is a symlink that leaves the folder")
            report = Report(file, _checked(read_json(path)))
            # A second reader's quotations are left out once they are verified.
            reports.append(Report(file, _publishable(report.content, root, quote or report.is_second_reader)))
        except BadFileError as error:
            rejected[file] = str(error)
    return Inputs(reports, rejected)


def _checked(content: Any) -> dict[str, Any]:
    if not isinstance(content, dict):
        raise BadFileError("it is not a JSON object")
    if not text(mapping(content.get("metadata")), "data_source"):
        raise BadFileError("it has no `metadata.data_source`")
    if content["metadata"]["data_source"] not in SOURCES:
        raise BadFileError(f"its `metadata.data_source` is none of {', '.join(SOURCES)}")
    # Taken for false, a `"true"` would let a model's quotations pass unverified.
    if not isinstance(content["metadata"].get("second_reader"), bool | None):
        raise BadFileError("its `metadata.second_reader` must be true or false, without quotes")
    if not isinstance(content.get("insights"), list):
        raise BadFileError("it has no `insights` list")
    return content


def _publishable(content: dict[str, Any], root: Path | None, quote: bool) -> dict[str, Any]:
    """Another tool may have quoted a secret, or cited an absolute path. The inventory is passed through as it is."""
    prefix = f"{root}{os.sep}" if root else ""

    def cleaned(value: Any, name: str = "") -> Any:
        if isinstance(value, dict):
            return {key: cleaned(inner, key) for key, inner in value.items() if quote or key != "snippet"}
        if isinstance(value, list):
            return [cleaned(inner) for inner in value]
        if isinstance(value, str):
            return redacted(value if name == "snippet" else value.removeprefix(prefix))
        return value

    return {key: value if key == "context_inventory" else cleaned(value) for key, value in content.items()}
