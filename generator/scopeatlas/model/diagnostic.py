"""One fault at one place."""

from typing import Literal

from msgspec import Struct

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "info")
# Each source of these is one of several instructions that load together.
ABOUT_INSTRUCTIONS = ("duplicate-instruction", "possible-conflict", "conflicting-value")


class Location(Struct, frozen=True, order=True, rename="camel"):
    path: str
    start_line: int
    end_line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.start_line}"


def at(path: str, line: int = 1, end_line: int | None = None) -> Location:
    return Location(path, line, end_line or line)


class Diagnostic(Struct, frozen=True, rename="camel"):
    """`id` derives from the code, the file and the `subject`, so it survives moved lines.

    `subject` is what the fault is about (a path, a command, a normalised sentence). Diagnostics of one code
    that share a `cause` came about in the same way. `agents` is empty when the fault concerns them all.
    Messages mark code with backticks.
    """

    id: str
    code: str
    severity: Severity
    message: str
    sources: tuple[Location, ...]
    suggestion: str = ""
    evidence: tuple[str, ...] = ()
    subject: str = ""
    cause: str = ""
    agents: tuple[str, ...] = ()

    @property
    def path(self) -> str:
        return self.sources[0].path


class Suppressed(Struct, frozen=True):
    diagnostic: Diagnostic
    reason: str


class Review(Struct, frozen=True):
    """The outcome of running the rules. `checked` are the codes that ran; `notes` say what was weakened or left out."""

    diagnostics: tuple[Diagnostic, ...]
    suppressed: tuple[Suppressed, ...]
    checked: tuple[str, ...]
    notes: tuple[str, ...]

    def count(self, severity: Severity) -> int:
        return sum(diagnostic.severity == severity for diagnostic in self.diagnostics)
