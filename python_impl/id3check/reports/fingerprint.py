"""A fingerprint, for the terminal and as JSON."""

from rich.console import Console, RenderableType
from rich.text import Text

from id3check.explain.fingerprint import Confirmation, Fingerprint
from id3check.explain.lab import Observation
from id3check.explain.trait import Trait
from id3check.judge.queries import in_words
from id3check.plumbing import yaml_text
from id3check.plumbing.text import branch_words, count, shown, visible
from id3check.reports.console import grid, show
from id3check.reports.settings import meaning_of
from id3check.spec.declaration import UNDECLARED, Declaration
from id3ref import Node

MAX_WITNESS_ROWS = 9


def print_fingerprint(console: Console, found: Fingerprint, declared: Declaration) -> None:
    rows: list[list[RenderableType]] = [
        [key, Text(_value(trait), "bold" if trait.is_known else "yellow"), _support(key, trait)]
        for key, trait in found.traits.items()
    ]
    table = grid(["", "value", "meaning and witness (rows end in their class)"], rows)
    table.columns[0].no_wrap = table.columns[1].no_wrap = True
    show(console, table, "")
    check = found.confirmation
    rest = "; ".join(f"{tables} {reason}" for reason, tables in check.rest.most_common())
    console.print(
        f"On {check.tables} fresh tables this dialect reproduces {check.reproduced} "
        f"{check.compared} exactly ({check.reproduced / check.tables:.0%})."
        + (f" The rest: {rest}." if rest else ""),
        soft_wrap=True,
    )
    for key, value in declared.as_dict().items():
        trait = found.traits.get(key)
        if trait and _contradicts(trait, key, value):
            console.print(
                Text(f"It declares {key}={value}, but behaves as {_value(trait)}.", "yellow")
            )
    console.print("\nFor id3check.yaml:\n")
    console.print(yaml_text.dump({"dialect": found.dialect.as_dict()}), end="", soft_wrap=True)
    if check.faults:
        console.print(Text(f"\n{_failed(check)}", "bold red"), soft_wrap=True)


def _contradicts(trait: Trait, key: str, declared: object) -> bool:
    if key == "max_depth" and trait.value is None:  # the probe may have ended above the limit
        limit = UNDECLARED.but(max_depth=declared)
        return any(f.choice == key for seen in trait.witnesses for f in seen.under(limit).faults)
    return trait.is_known and trait.value != declared


def _failed(check: Confirmation) -> str:
    _, first = min(check.faults, key=lambda pair: len(pair[0].table))
    what = f"it {first.findings[0].message}" if first.verdict == "wrong" else first.message
    if check.faults is check.failed_cases:
        cases = count(len(check.failed_cases), "shipped case")
        return visible(
            f"Failed on {cases}. On the smallest: {what}. `id3check run` names the cause."
        )
    return visible(
        f"Failed on {len(check.faults)} of {check.tables} tables, so the dialect above is only a "
        f"guess. On the smallest: {what}. `id3check fuzz` shrinks such faults to small cases."
    )


def _value(trait: Trait) -> str:
    return "none" if trait.value is None else str(trait.value)


def _support(key: str, trait: Trait) -> str:
    lines = list(filter(None, [meaning_of(key, trait.value), trait.note]))
    for seen in trait.witnesses[-1:]:
        table = seen.case.table
        if len(table) > MAX_WITNESS_ROWS:
            lines.append(f"a table of {count(len(table), 'row')}, in --json")
        else:
            records = "; ".join(" ".join(record) for record in table.records)
            lines.append(f"[{' '.join(table.features)}] {records}\n  gives {_answer(key, seen)}")
    return "\n".join(lines)


def _answer(key: str, seen: Observation) -> str:
    if seen.reply.tree is not None and not key.startswith("unseen"):
        return _inline(seen.reply.tree)
    pairs = zip(seen.case.queries, seen.reply.predictions or (), strict=False)
    return "; ".join(f"{in_words(answer)} for {' '.join(query)}" for query, answer in pairs)


def _inline(node: Node, depth: int = 4) -> str:
    if node.feature is None:
        return shown(node.label)
    branches = (
        f"{branch_words(step)}: {_inline(child, depth - 1)}" for step, child in node.steps()
    )
    return f"{shown(node.feature)}({', '.join(branches) if depth else '…'})"


def fingerprint_data(name: str, found: Fingerprint) -> dict[str, object]:
    check = found.confirmation
    return {
        "format": 1,
        "implementation": name,
        "choices": {
            key: {
                "value": trait.value,
                "note": trait.note,
                "witnesses": list(map(_witness, trait.witnesses)),
            }
            | ({"interval": trait.interval} if trait.interval else {})
            for key, trait in found.traits.items()
        },
        "dialect": found.dialect.as_dict(),
        "confirmation": {
            "tables": check.tables,
            "reproduced": check.reproduced,
            "rest": check.rest,
        },
    }


def _witness(seen: Observation) -> dict[str, object]:
    table = seen.case.table
    case: dict[str, object] = {
        "features": table.features,
        "rows": table.records,
        "queries": seen.case.queries,
    }
    if table.numeric:
        case["numeric"] = sorted(table.numeric)
    return {"case": case, **seen.reply.model_dump(include={"tree", "predictions"})}
