"""The outcomes of the trials, kept as test data."""

import json
from collections.abc import Mapping
from pathlib import Path

from conformance.effects.trial import Outcome

RECORDING = Path(__file__).parent / "recording.json"


def read_outcomes() -> dict[str, Outcome]:
    return {name: Outcome(**fields) for name, fields in json.loads(RECORDING.read_bytes()).items()}


def write_outcomes(outcomes: Mapping[str, Outcome]) -> None:
    lines = (f"  {json.dumps(name)}: {json.dumps(outcome._asdict())}" for name, outcome in sorted(outcomes.items()))
    RECORDING.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
