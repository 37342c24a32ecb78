"""Rules whose `trigger` says when they load, as Windsurf and Antigravity write them."""

from scopeatlas.agents.formats import RuleFormat
from scopeatlas.agents.globs import Globs, split_patterns
from scopeatlas.agents.offer import Offer, Offered
from scopeatlas.agents.source import Source
from scopeatlas.model import paths
from scopeatlas.model.data import strings

TRIGGERS = ("always_on", "glob", "model_decision", "manual")


def trigger_format(folders: tuple[str, ...]) -> RuleFormat:
    return RuleFormat(
        folders,
        "globs",
        "manual",
        ("trigger", "glob"),
        TRIGGERS,
        spelling="text",
        invalid_yaml="repaired",
        is_assumed=True,
        has_assumed_globs=True,
        always_line="trigger: always_on",
    )


def triggered_rules(source: Source, folder: str, places: tuple[str, ...], remark: str) -> Offer:
    offer = Offer(source, folder)
    for path in source.files_in(folder, places, ".md", depth=1):
        document = source.documents[path]
        trigger, written = document.header_text("trigger"), split_patterns(strings(document.header.get("globs")))
        if trigger == "always_on":
            offer.add(Offered(path, f"it has `trigger: always_on`{remark}"))
        elif trigger == "glob" and written:
            offer.add_matching(path, "globs", Globs("anchored", folder, written), remark or " (glob rules assumed)")
        elif trigger == "model_decision":
            reason = f"the model decides from its description whether to read it{remark}"
            offer.add_listed(path, "rule", paths.basename(path), document.header_text("description"), reason)
        else:
            offer.skip(path, "manual", f"it has no automatic `trigger`{remark}")
    return offer
