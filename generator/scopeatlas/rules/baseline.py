"""The diagnostics that a team has accepted for now."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from msgspec import Struct

from scopeatlas.model.diagnostic import SEVERITIES, Diagnostic, Severity
from scopeatlas.model.errors import ScopeatlasError

KIND = "scopeatlas-baseline"
SCHEMA_VERSION = 1


class Accepted(Struct, frozen=True, omit_defaults=True):
    """Only `id` and `severity` are compared; the rest is for whoever reviews the file."""

    id: str
    severity: Severity
    path: str = ""
    subject: str = ""


class Baseline(Struct, frozen=True, rename="camel"):
    kind: str
    schema_version: int
    diagnostics: list[Accepted]

    def known_ids(self, diagnostics: Iterable[Diagnostic]) -> set[str]:
        """One that has become more severe is new."""
        ranks = {accepted.id: SEVERITIES.index(accepted.severity) for accepted in self.diagnostics}
        return {
            item.id for item in diagnostics if SEVERITIES.index(item.severity) >= ranks.get(item.id, len(SEVERITIES))
        }


def baseline_of(diagnostics: Iterable[Diagnostic]) -> Baseline:
    """It holds no line numbers, so that it changes only when the diagnostics do."""
    accepted = [Accepted(item.id, item.severity, item.path, item.subject) for item in diagnostics]
    return Baseline(KIND, SCHEMA_VERSION, sorted(accepted, key=lambda item: (item.path, item.id)))


def read_baseline(file: Path) -> Baseline:
    """The saved output of `check --format json` serves as well."""
    try:
        data = msgspec.json.decode(file.read_text("utf-8-sig"), type=dict[str, object])
        if isinstance(version := data.get("schemaVersion"), int) and version > SCHEMA_VERSION:
            raise ScopeatlasError(f"{file}: it was written by a newer Scopeatlas; upgrade to read it")
        return msgspec.convert(data.get("report", data), Baseline)
    except FileNotFoundError:
        raise ScopeatlasError(f"{file}: there is no such baseline; write one with --write-baseline") from None
    except UnicodeDecodeError:
        raise ScopeatlasError(f"{file}: it is not UTF-8; write it again with --write-baseline") from None
    except (msgspec.MsgspecError, RecursionError) as error:
        raise ScopeatlasError(f"{file}: it is not a baseline ({error}); write one with --write-baseline") from None
