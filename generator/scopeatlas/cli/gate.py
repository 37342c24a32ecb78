"""The work of `check` when no earlier result can be given again."""

from argparse import Namespace

from scopeatlas.api.analysis import Analysis
from scopeatlas.cli.output import json_text, say, wants_color
from scopeatlas.model.diagnostic import Review
from scopeatlas.model.wording import count
from scopeatlas.repo.replay import Result
from scopeatlas.rules.gate import Gate, judge, narrowed, setting_aside


def run_gate(analysis: Analysis, target: str | None, arguments: Namespace) -> Result:
    review = _without_baseline(narrowed(analysis.atlas, analysis.review, target), arguments)
    gate = judge(
        analysis.atlas,
        review,
        target,
        arguments.fail_on,
        arguments.max_tokens,
        with_descriptions=arguments.with_descriptions,
    )
    if arguments.since:
        from scopeatlas.cli.change_gate import judged_since

        gate = judged_since(gate, analysis, arguments.since, arguments.fail_on_change or ())
    asides = _left_out_of_concise(analysis, gate.review) if arguments.format == "concise" else ()
    return Result(int(bool(gate.failures)), _formatted(analysis, gate, arguments), asides)


def _left_out_of_concise(analysis: Analysis, review: Review) -> tuple[str, ...]:
    from scopeatlas.claims.whereabouts import shallow_notes
    from scopeatlas.render.gate.summary import suppressed

    return (*review.gaps, *shallow_notes(analysis.atlas), *suppressed(review))


def _without_baseline(review: Review, arguments: Namespace) -> Review:
    if arguments.baseline or arguments.write_baseline:
        from scopeatlas.rules.baseline import baseline_of, read_baseline

        baseline = baseline_of(review.diagnostics) if arguments.write_baseline else read_baseline(arguments.baseline)
        if file := arguments.write_baseline:
            from scopeatlas.render.site.writer import write_file

            if file.exists() and file.stat().st_size:
                read_baseline(file)  # Refuses to replace a file of another kind.
            write_file(file, json_text(baseline))
            say(f"Wrote {count(len(baseline.diagnostics), 'diagnostic')} to {file}.")
        review = setting_aside(review, baseline.known_ids(review.diagnostics), "in the baseline")
    return review


def _formatted(analysis: Analysis, gate: Gate, arguments: Namespace) -> str:
    match arguments.format:
        case "concise":
            from scopeatlas.render.gate.concise import concise

            return concise(gate)
        case "json":
            from scopeatlas.render.gate.check_json import check_json

            return json_text(check_json(analysis, gate))
        case "sarif":
            from scopeatlas.render.gate.sarif import sarif

            return json_text(sarif(gate, analysis.atlas.history.prefix))
        case "github":
            from scopeatlas.render.gate.github import annotations

            return annotations(gate, analysis.atlas.history.prefix)
        case "markdown":
            from scopeatlas.render.gate.markdown import markdown_summary

            return markdown_summary(gate)
    from scopeatlas.render.gate.terminal import terminal_view

    return terminal_view(gate, analysis.documents.__getitem__, color=wants_color(arguments), verbose=arguments.verbose)
