"""Every slip of text in every step of an ID3, as mutants of simple_id3.py.

A slip either confuses two words, by `same(a, b)`, or passes over one, by `is_odd(word)`.
"""

from tests.specimens.mutants import (
    ANSWER,
    BEST,
    BRANCHES,
    CELL,
    GAINS,
    MAJORITY,
    PARTS,
    SHARES,
    WALK,
    mutant,
)

RESPELLINGS = {
    "trimmed": "word.strip()",
    "lower-case": "word.lower()",
    "no-leading-zeros": "word.lstrip('0')",
    "no-trailing-zeros": "word.rstrip('0')",
    "as-number": "format(float(word), 'g') if re.fullmatch(r'[0-9]+([.e][0-9]+)?', word) else word",
    "normalised": "unicodedata.normalize('NFC', word)",
    "no-accents": "unicodedata.normalize('NFD', word).encode('ascii', 'ignore').decode()",
    "no-punctuation": r"re.sub(r'[^\w\s]', '', word)",
    "cut-at-comma": "word.split(',')[0]",
}
MATCHES = {
    "substring": "a != '' and a in b",
    "superstring": "b != '' and b in a",
    "prefix": "a != '' and b.startswith(a)",
    "suffix": "a != '' and b.endswith(a)",
    "wildcard": "fnmatch.fnmatchcase(b, a)",
    # Only words that are valid patterns, so that the slip shows in the tree and not as a crash.
    "regex": r"re.fullmatch(r'\w+[.*+?]\w*', a) and re.fullmatch(a, b)",
}
MISSING = ("", "?", "NA", "NaN", "None", "null")
RESERVED = ("true", "false", "leaf", "label", "feature")

HELPERS = """
def first_like(word, words):
    return next((other for other in words if same(word, other)), word)

def merged(rows, column):
    words = list(groups_of(rows, column))
    return [[*r[:column], first_like(r[column], words), *r[column:][1:]] for r in rows]
"""
CONFUSED_IN = {
    "value-in-gain": (GAINS, "gain(merged(rows, column), column) for column in columns"),
    "value-in-subset": (
        PARTS,
        "[[r[-1] for r in rows if same(v, r[column])] for v in groups_of(rows, column)]",
    ),
    "value-in-branch": (BRANCHES, "groups_of(merged(rows, best), best).items()"),
    "value-in-prediction": (CELL, f"first_like({CELL}, node['branches'])"),
    "class-in-gain": (GAINS, "gain(merged(rows, -1), column) for column in columns"),
    "class-in-entropy": (
        SHARES,
        "for count in [sum(same(a, b) for b in labels) for a in set(labels)]",
    ),
    "class-in-purity": ("len(set(labels)) == 1", "all(same(labels[0], c) for c in labels)"),
    "class-in-vote": (MAJORITY, "max(labels, key=lambda a: sum(same(a, b) for b in labels))"),
    "name-in-gain": (
        GAINS,
        "gain(rows, names.index(first_like(names[column], names))) for column in columns",
    ),
    "name-in-removal": ("column != best", "not same(names[best], names[column])"),
    "name-in-prediction": (CELL, "query[names.index(first_like(node['feature'], names))]"),
}
PASSED_OVER_IN = {
    "value-in-gain": (
        "groups_of(rows, column).values()",
        "[part for v, part in groups_of(rows, column).items() if not is_odd(v)]",
    ),
    "value-in-branch": (BRANCHES, f"[(v, part) for v, part in {BRANCHES} if not is_odd(v)]"),
    "value-in-prediction": ("if cell not in", "if is_odd(cell) or cell not in"),
    "class-in-gain": (
        SHARES,
        "for c, count in Counter(labels).items() if not is_odd(c)",
    ),
    "class-in-vote": (
        MAJORITY,
        "Counter([c for c in labels if not is_odd(c)] or labels).most_common(1)[0][0]",
    ),
    "class-in-prediction": (ANSWER, "return None if is_odd(node['label']) else node['label']"),
    "name-in-gain": (BEST, "best = max(columns, key=lambda c: (not is_odd(names[c]), gains[c]))"),
    "name-in-prediction": (
        WALK,
        f"{WALK} and not is_odd(node['feature'])",
        ANSWER,
        "return node.get('label', node.get('default'))",
    ),
}


def _in_every_step(slip, definitions, steps):
    for step, edits in steps.items():
        yield mutant(f"{slip}-{step}", "", *edits, "memory = {}", definitions)


def _text_slips():
    for name, expression in RESPELLINGS.items():
        respell = f"def respell(word): return {expression}\n"
        same = "def same(a, b): return respell(a) == respell(b)\n"
        yield from _in_every_step(f"confuses-{name}", respell + same + HELPERS, CONFUSED_IN)
        is_odd = "def is_odd(word): return respell(word) != word\n"
        yield from _in_every_step(f"skips-unless-{name}", respell + is_odd, PASSED_OVER_IN)
    for name, condition in MATCHES.items():
        same = f"def same(a, b): return a == b or bool({condition})\n"
        yield from _in_every_step(f"matches-{name}", same + HELPERS, CONFUSED_IN)
    is_missing = f"def is_odd(word): return word in {MISSING}\n"
    yield from _in_every_step("skips-missing", is_missing, PASSED_OVER_IN)
    for word in (*MISSING, *RESERVED):
        # No feature has an empty name.
        steps = {k: v for k, v in PASSED_OVER_IN.items() if word or not k.startswith("name")}
        is_odd = f"def is_odd(word): return word == {word!r}\n"
        yield from _in_every_step(f"skips-{word or 'empty'}", is_odd, steps)


TEXT_SLIPS = list(_text_slips())
