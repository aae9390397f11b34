"""What a parameter may be for: by its name, by what its author gives it, and by how it is used.

A role is a key of `Program.arguments`. In each table here, the first pattern that matches gives the
roles, likeliest first.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

AS_GIVEN = "as given"
"""The role of a constant that is copied from the author's own call."""
OF_THE_TABLE = ["data", "X", "y", "names", "target", "columns"]

_COUNT = r"^(n|no|num|number)[._]?(of)?[._]?"
_BY_NAME = {
    r"^~$": ["nothing"],
    r"^queries$": ["queries"],
    r"formula": ["formula"],
    r"file|(data|csv|train).?path|csv$|archivo|arquivo": ["file"],
    r"max.*(depth|level|height)|(depth|level).*(max|limit)": ["deep enough"],
    r"min.*(sample|split|size|leaf|obs|row|example|case|inst|node|bucket)": ["one"],
    rf"{_COUNT}(val|level|branch|cat|child)|val.*(counts?|nums?)$|arity": ["value counts"],
    r"depth|level|layer|nivel|profund": ["zero", "deep enough"],
    r"(^|[._])eps|min.*gain|delta|th?resh|min.*entrop|^tol|_thr$": ["next to nothing", "zero"],
    r"^branch$|^edge$": ["zero"],
    r"indent|prefix|^tabs?$|spac(e|ing)": ["no text", "zero"],
    r"verbose|debug|prun|^plot|^draw": ["false"],
    rf"{_COUNT}(class|label)|class.*(count|num)$": ["class count", "value counts"],
    rf"{_COUNT}(feat|att|var)|(feat|att).*(count|num)$": ["feature count"],
    rf"{_COUNT}(row|sample|example|obs|inst)": ["row count"],
    r"(^|[._]|att\w*|feat\w*)types?$|discrete|categorical|nominal": ["all ones", "all zeros"],
    r"default|major|parent.*(class|label)": ["majority"],
    r"(orig|parent|full|all|init|whole).*(data|example)": ["data again", "data"],
    r"(row|sample|example)s?.?(mask|active)|active.?(row|sample|example)": ["all rows", "no rows"],
    r"^((row|sample|example)s?.?)(ids?|idx|index|indices|indexes)$|^indices$": ["row numbers"],
    r"^rows$": ["data", "row numbers", "X"],
    r"(?<!un)used|tested|visited|chosen|^parent$|^path$|^rules?$": ["nothing", "all zeros"],
    r"active|mask|flag|avail": ["all ones", "columns", "names", "all zeros"],
    r"(att|feat|possible|unique).*val|domain": ["values"],
    r"node.*(sample|label|class)": ["y"],
    r"node|root|tree": ["node"],
    r"^y|y$(?<![a-z]y)|targets|responses": ["y"],
    r"classes": ["y", "target", "class values"],
    r"target|class|response|outcome|decision|clase|objetivo|alvo": ["target", "y", "class column"],
    r"(feat|att|prop).*name": ["names"],
    r"(feat|att|prop).*label": ["names", "columns"],
    r"train.*feat|pattern": ["X"],
    r"label.*(name|col)": ["target", "names", "class column"],
    r"label|etiqueta|rotulo": ["y", "names", "target"],
    r"name|header|nombre|nome": ["names", "target"],
    r"att|atrib|feat|propert|predictor|col|var": ["names", "columns", "X", "all ones"],
    r"^x|x$(?<![a-z]x)": ["X", "data"],
    r"dat[ao]|dados|example|sample|train|instance|^d[ft]?$|^s$|set|tabl|rows|matri": ["data", "X"],
}
# A number that limits the tree is lifted, since the cases expect whole trees.
_LIFTED = ["one", "zero", "no limit", "class column"]
_BY_EXAMPLE = {
    r"""(-?1|0|NULL|NA|TRUE|FALSE|T|F|true|false|\[ *\]|\{ *\}|''|""|(list|c|struct)\(\))$""": [
        AS_GIVEN
    ],
    r"[\d.]+(e-?\d+|L)?$": _LIFTED,
    r"""(["']).*\.(csv|txt|data?)\1$""": ["file"],
    r"""(["'])[^"']*\1$""": [AS_GIVEN, "target"],
    r"""list\((\w+ = (""|NULL|0)(, )?)+\)$""": [AS_GIVEN],
    r"(ones|true)\(|rep\((1|T)": ["all ones", "all rows"],
    r"(zeros|false)\(|rep\((0|F)": ["all zeros", "no rows"],
    r"[(\[]*1 ?:|seq": ["columns", "row numbers"],
    r"(\[|c\()[\d ,;]+[])]$": ["columns", "value counts"],
    r"Node\$new": ["node"],
    r"""(setdiff\()?(col)?names\(|(c\(|\{) *["']""": ["names"],
    r"\w+\( *:, *(end|\d+) *\)|\w+\$[\w.]+$": ["y"],
    r"\w+\( *[:\w]+ *,[^)]*:|[\w.]+\[": ["data", "X"],
    r"read|load|csvread|xlsread|dlmread|importdata|data\.frame": ["data", "X"],
}
# P is the parameter.
_BY_USE = {
    r"[(,] *P *\+ *1 *[,)]": ["zero", "one"],
    r"[(,] *P *- *1 *[,)]": ["deep enough"],
    r"paste0?\(P,": ["no text"],
    r"P *[({] *:, *[^ )]|P\[, |n(row|col)\(P\)|\] *= *size\(P\)": ["data", "X"],
    r"\[\[P\]\]|, P\]|\( *:, *P *\)": ["target", "class column"],
    r"P\([^()]*\) *= *\[\]|setdiff\(P,": ["names", "columns"],
    r"P[(\[][^()]*[)\]] *(=|<-) *(0|false|FALSE)\b": ["all ones", "all rows"],
    r"P[(\[][^()]*[)\]] *(=|<-) *(1|true|TRUE)\b": ["all zeros", "no rows"],
    r"(unique|table|mode)\(P\)": ["y"],
    r"\bc\(P,|\[P[ ,;]": ["nothing"],
}
_LIMITS_BY_USE = {
    r"\b(nrow|length|size|numel|height)\([^()]*\) *<=? *P": "one",
    r"(?i:depth|level)\w* *(>=?|==) *P": "deep enough",
}
_OF_A_PREDICTOR = {
    r"tree|model|node|root|object|fit|arbol|arvore": ["tree"],
    r"default": ["nothing"],
    r"depth|level": ["zero"],
    r"name|label|list|header": ["names"],
    r"att|feat": ["query", "names", "columns"],
    r"^x|data|test|sample|example|instance|obs|row|query|input|new": ["query"],
}
_OF_A_PRINTER = {
    r"indent|prefix|tab|spac": ["no text", "zero"],
    r"depth|level|layer": ["zero"],
    r"tree|model|node|root|object|^x$|^t$": ["tree"],
    r"name|label|att|feat": ["names"],
}


def learner_role(parameter: str) -> str | None:
    """What the parameter's name asks for."""
    return next(iter(by_name(parameter)), None)


def by_name(parameter: str) -> list[str]:
    return _first_match(parameter, _BY_NAME)


def lifted(parameter: str, code: str, default: str = "") -> list[str]:
    """The roles that may lift a limit on the tree, if the parameter sets one."""
    if re.search(r"\b(ncol|length|dim)\(", default):
        return []  # it follows the table, and may be all that ends the recursion
    if named := by_name(parameter):
        return named if named in (["deep enough"], ["one"]) else []
    for use, role in _LIMITS_BY_USE.items():
        if _is_used_so(parameter, use, code):
            return [role]
    is_a_count = re.fullmatch(r"([2-9]|[1-9]\d+)L?", default)
    return (
        ["one", "no limit"]
        if is_a_count and _is_used_so(parameter, "[<>]=? P|P [<>]", code)
        else []
    )


def _is_used_so(parameter: str, use: str, code: str) -> bool:
    return bool(re.search(use.replace("P", rf"(?<![\w.$]){re.escape(parameter)}(?!\w)"), code))


def learner_roles(parameter: str, examples: Sequence[str], code: str) -> list[str]:
    """`examples` is what the author gives it: an argument, and the value of that variable."""
    named = by_name(parameter)
    if named in (["zero"], ["next to nothing", "zero"]):
        return ["zero"] if list(examples[-1:]) == ["0"] else named
    if len(examples) > 1 and examples[0] in ("T", "F"):  # a variable, and not R's TRUE or FALSE
        examples = examples[1:]
    shown = _in_order(*map(_by_example, reversed(examples)))
    uses = (roles for use, roles in _BY_USE.items() if _is_used_so(parameter, use, code))
    used: list[str] = next(uses, [])
    if named == ["zero", "deep enough"] and used[:1] == ["zero"]:
        named = ["zero"]  # a depth that counts up is no limit
    if shown[:1] in ([AS_GIVEN], _LIFTED[:1]):
        # The author's constant may stand for a column of the author's own table.
        is_a_column = "target" in [*named[:1], *used[:1]] or named[:1] in (["y"], ["names"])
        if is_a_column and re.match(r"""[1-9]|["'][^"']""", examples[-1]):
            return _in_order(named, used)
        return (
            ["deep enough"]
            if "deep enough" in named and AS_GIVEN not in shown
            else _in_order(shown, named)
        )
    if named[:1] == ["names"] and examples and _by_example(examples[-1]) == ["names"]:
        return ["names"]  # numbers might get round a bug that the author's names run into
    agreed = [
        role for role in [*named, *shown] if (role in named) + (role in shown) + (role in used) > 1
    ]
    if examples and _by_example(examples[-1])[:1] == ["columns"] and "columns" in named:
        agreed.insert(0, "columns")  # its value says more than the name of its variable
    return _in_order(["file"] if "file" in shown else [], agreed, named, shown, used)


def predictor_roles(parameter: str) -> list[str]:
    return _first_match(parameter, _OF_A_PREDICTOR) or ["tree", "query", "names"]


def printer_roles(parameter: str) -> list[str]:
    return _first_match(parameter, _OF_A_PRINTER) or ["tree"]


def _by_example(example: str) -> list[str]:
    for pattern, roles in _BY_EXAMPLE.items():
        if re.match(pattern, example):
            return roles
    return by_name(example) if re.fullmatch(r"[\w.]+", example) else []


def _first_match(name: str, patterns: Mapping[str, list[str]]) -> list[str]:
    for pattern, roles in patterns.items():
        if re.search(pattern, name, re.IGNORECASE):
            return roles
    return []


def _in_order(*lists: list[str]) -> list[str]:
    return list(dict.fromkeys(role for roles in lists for role in roles))
