"""An ARFF file is read as Weka reads it."""

import subprocess
from base64 import b64decode
from random import Random

import pytest

from id3check.plumbing.errors import UserError
from id3check.tables.arff_file import read_arff
from tests.support import ROOT, built_in

HEAD = "@relation r\n@attribute 'birth date' {a,b}\n@attribute c{p,q}\n@data\n"
NAMES = ["birth date", "c"]
READ = {
    HEAD + "a,p\nb\tq\n b q ,\n": [NAMES, ["a", "p"], ["b", "q"], ["b", "q"]],
    HEAD + "{1 q}\n{}\n{0 b, 1 ?}, {1}\n": [NAMES, ["a", "q"], ["a", "p"], ["b", "?"]],
    HEAD + "a,p,{1}\nb,q {1.0}\n": [NAMES, ["a", "p"], ["b", "q"]],
    HEAD + "a,p%comment, it's\r\n%\r\n\r\n": [NAMES, ["a", "p"]],
    "@RELATION 'r s'\n@ATTRIBUTE\ta\tSTRING\n@attribute n REAL\n@DATA\n"
    "'x ',1\nx,2.5\n'?',?\n?,-3\n'',0\n\"it\\'s 5\\%\\n\\101\",0\n": [
        *(["a", "n"], ["x ", "1"], ["x", "2.5"], ["'?'", "?"], ["?", "-3"], ["", "0"]),
        ["it's 5%\nA", "0"],
    ],
}
REFUSED_BY_WEKA_TOO = {
    HEAD + "a\n": "t:5: not valid ARFF: this row has 1 value for 2 attributes",
    HEAD + "a,'100%d'\n": "c does not declare the value 100%d",
    HEAD + "{2 a}\n": "a sparse row needs pairs",
    HEAD.replace("'", "") + "a,p\n": "in quotes if it has a space",
    HEAD.replace("{p,q}", " numeric") + "a,p\n": "c is numeric, but has p",
    HEAD.replace("@data", ""): "no @data line",
}
REFUSED = REFUSED_BY_WEKA_TOO | {
    HEAD + "a,p,{2}\n": "the weight 2",
    HEAD + "a,'p\n": "a quote is not closed",
    HEAD.replace("{p,q}", " string") + "{0 a}\n": "needs a value for c",
    HEAD.replace("{p,q}", " relational"): "relational",
}


@pytest.mark.parametrize("text", READ)
def test_it_is_read(text):
    assert read_arff("t", text).rows == READ[text]


@pytest.mark.parametrize("text", REFUSED)
def test_it_is_refused(text):
    with pytest.raises(UserError) as refusal:
        read_arff("t", text)
    assert REFUSED[text] in str(refusal.value)


def test_a_missing_class_is_no_class(here):
    assert (
        "stdin:6: this row has no class"
        in here.cli("tree -", stdin=HEAD + "a,p\nb,?\n", status=2).text
    )
    here.cli("tree - -o m.json", stdin=HEAD + "a,p\nb,q\n")
    result = here.cli("predict m.json -", stdin=HEAD + "b,?\n")
    assert result.stdout.endswith("b,?,q\n") and "accuracy" not in result.text


def random_file(rng):
    words = [
        "x",
        "X",
        "'x '",
        "'a,b'",
        '"a\'b"',
        "'?'",
        "'5%'",
        "'{'",
        "é",
        "雨",
        "'a\\\\b'",
        "''",
        "c\\d",
    ]

    def joined(parts):
        return "".join(part + rng.choice([",", ", ", "\t", " ", " ,"]) for part in parts).rstrip(
            ", "
        )

    declared = [rng.sample(words, 3) for _ in range(3)]
    lines = ["@relation r"]
    for name, values in zip(rng.sample(words[:5], 3), declared, strict=True):
        lines.append(f"@attribute {name}{rng.choice(['', ' '])}{{{joined(values)}}}")
    lines.append("@data")
    for _ in range(5):
        cells = [rng.choice([*values, "?"]) for values in declared]
        pairs = [f"{index} {cell}" for index, cell in enumerate(cells) if rng.random() < 0.5]
        row = joined(cells) if rng.random() < 0.7 else f"{{{joined(pairs)}}}"
        lines.append(row + rng.choice(["", "", ",{1}"]))
    return "".join(line + rng.choice(["\n", "\r\n", "% it's\n", " \n\n"]) for line in lines)


@pytest.mark.more
def test_weka_reads_the_same(here):
    def ours(text):
        try:
            return read_arff("t", text).rows
        except UserError:
            return "refused"

    def cell(printed):
        text = printed if printed == "?" else b64decode(printed).decode()
        return "'?'" if text == "?" != printed else text

    built_in("weka")
    texts = [*READ, *REFUSED_BY_WEKA_TOO, *(random_file(Random(seed)) for seed in range(300))]
    files = [here.write(f"{number}.arff", text) for number, text in enumerate(texts)]
    weka, source = ROOT / ".envs/libraries/weka/weka.jar", ROOT / "tests/tables/PrintArff.java"
    lines = subprocess.check_output(["java", "-cp", weka, source, *files], text=True).splitlines()
    assert lines.count("refused") == len(REFUSED_BY_WEKA_TOO)
    for text, line in zip(texts, lines, strict=True):
        if line == "refused":
            assert ours(text) == line, text
        else:
            assert ours(text) == [list(map(cell, row.split(","))) for row in line.split(";")], text
