"""How the code lost a name, and what to write in its place."""

import re

from scopeatlas.claims.claim import NAME_ITS_HEIR, Kind
from scopeatlas.claims.history import Loss, Past
from scopeatlas.claims.symbols.evidence import Evidence
from scopeatlas.claims.symbols.lost_names import Trace
from scopeatlas.claims.symbols.mentions import Name
from scopeatlas.claims.symbols.strings import may_succeed
from scopeatlas.code.definitions import definitions
from scopeatlas.code.live_names import live_lines
from scopeatlas.code.name_parts import changes_its_sense, closest, dashed, is_unlike
from scopeatlas.code.renames import DASHED, DOTTED, IDENTIFIER
from scopeatlas.graph.atlas import Atlas
from scopeatlas.model.needles import has_whole


def advice_on(name: Name, successor: str) -> str:
    return caution_on(name, successor) or f"Write `{successor}`."


def advice_without_a_rename(atlas: Atlas, name: Name, loss: Loss) -> str:
    heir = atlas.derive(_rewritten_heir, name.text, name.kind, loss)
    return f"See whether `{heir}` took its place; if not, remove the mention." if heir else NAME_ITS_HEIR


def _rewritten_heir(atlas: Atlas, name: str, kind: Kind, loss: Loss) -> str | None:
    """The commit that took the name out may have put one into the same file. Each mention asks."""
    if not (loss.commit and name.isidentifier()):
        return None
    before, after = atlas.derive(Past).change(loss.commit, loss.path)
    new = set(IDENTIFIER.findall(after)).difference(IDENTIFIER.findall(before))
    today = atlas.tree.read_text(loss.path)
    alike = [one for one in new if _is_spelt_alike(one, name) and not is_unlike(one, name)]
    if kind == "variable":
        return closest(name, (one for one in alike if has_whole(today, one)))
    return closest(name, (one.name for one in definitions(today, alike)))


def _is_spelt_alike(name: str, other: str) -> bool:
    """A function is no heir to a type or a constant."""
    return (name.isupper(), name[0].isupper()) == (other.isupper(), other[0].isupper())


def caution_on(name: Name, successor: str) -> str | None:
    """The advice where it could do harm to just write the new name."""
    if not name.is_call and changes_its_sense(name.text, successor):
        return f"Write `{successor}`, and reword the passage: that name has another sense or unit."
    if name.kind == "variable" and name.text.partition("_")[2] == successor:
        return f"Write `{successor}`, unless the program puts the prefix before it."
    # All flags and keys are declared alike, so `--force` may only have taken the line of `--dry-run`.
    if name.form == "string" or (name.form == "argument" and is_unlike(name.text, successor)):
        return f"Write `{successor}`, if that does the same."
    return None


def as_typed(found: Evidence, successor: str) -> str | None:
    """The text may write more than the code does, such as dashes, and a parser respells what it makes arguments of."""
    name, word = found.name, found.spelling.strip("-'\"")
    if successor.isdigit() != word.isdigit() or (name.form == "string" and not may_succeed(word, successor)):
        return None
    if name.form == "argument" and "_" not in name.text:
        is_derived = word not in name.text or not successor.isalpha()
        word, successor = (dashed(word), dashed(successor)) if is_derived else (word, successor)
    return name.text.replace(word, successor) if word in name.text else None


def last_loss(atlas: Atlas, found: Evidence, trace: Trace) -> tuple[Loss, str]:
    """With its file. The name may have lived on in others, and those may agree on what it was renamed to in the end."""
    own = _loss(atlas, found, trace)
    if own.successor or not own.commit or len(found.traces) < 3:
        return own, trace.path
    others = [(_loss(atlas, found, one), one.path) for one in found.traces if one != trace]
    ages = [atlas.history.index_of(loss.commit) if loss.commit else 0 for loss, _ in others]
    youngest = min(ages, default=0)
    last = [one for one, age in zip(others, ages, strict=True) if age == youngest and one[0].successor]
    is_agreed = len(last) > 1 and len({loss.successor for loss, _ in last}) == 1
    return last[0] if is_agreed and youngest < atlas.history.index_of(own.commit) else (own, trace.path)


def _loss(atlas: Atlas, found: Evidence, trace: Trace) -> Loss:
    assert found.witness is not None
    spelling, word = found.spelling, found.spelling.strip("-'\"")
    past, shape = atlas.derive(Past), IDENTIFIER if re.fullmatch(r"\w+", word) else DOTTED if "." in word else DASHED
    loss = past.loss(
        trace.path, word, found.witness, shape, lambda text: any(live_lines(trace.path, text.encode(), spelling))
    )
    return past.followed(loss, shape)
