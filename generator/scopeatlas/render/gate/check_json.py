"""For a program. `schemas/check.schema.json` describes it."""

from typing import Any

from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.version import RULESET_VERSION
from scopeatlas.render.scope_json import SCHEMA_VERSION, scope_report
from scopeatlas.rules.gate import Gate


def check_json(atlas: Atlas, gate: Gate, root_method: str) -> dict[str, Any]:
    overruns = [
        {"agent": chain.agent, "target": chain.target, "tokens": chain.tokens, "maxTokens": budget.max_tokens}
        for budget, chain in gate.overruns
    ]
    policy: dict[str, Any] = {"passed": not gate.failures, "failOn": gate.fail_on}
    if gate.max_tokens is not None:
        policy["maxTokens"] = gate.max_tokens
    return {
        "kind": "scopeatlas-check",
        "schemaVersion": SCHEMA_VERSION,
        "rulesetVersion": RULESET_VERSION,
        "report": scope_report(atlas, gate.chain, gate.review, root_method),
        "policy": policy | {"failures": gate.failures},
        "overruns": overruns,
    }
