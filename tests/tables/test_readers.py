"""Malformed input at every reader: a clear error, never a traceback or a false pass."""

import copy
import json
import os
import subprocess
import sys

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from id3check.adapters.output import Output
from id3check.adapters.registry import Registry
from id3check.explain.lab import Observation
from id3check.judge.verdict import PASSING, judge
from id3check.plumbing import json_text
from id3check.plumbing.errors import UserError
from id3check.plumbing.yaml_text import Document
from id3check.runs.baseline.file import read_baseline
from id3check.runs.record import record
from id3check.spec.reply import Failure, read_reply
from id3check.suite.loading import find_case, shipped_case, shipped_files
from id3check.tables.read import read_table
from tests.support import ROOT, Folder

CASE = shipped_case("absent-value")
REPLY = {
    "id": 1,
    "tree": CASE.expect.tree.to_json(),
    "predictions": ["M"],
    "gains": {"a": 0.985228},
    "root": "a",
}
SCHEMAS = ROOT / "python_impl/id3check/schemas"
WORDS = st.sampled_from(
    ["", "a", "b", "x", "M", "label", "feature", "branches", "error", "\x1b", "0"]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 3) | st.just(10**400) | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=4,
)


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


@st.composite
def damaged(draw, original):
    """The data with one part removed, replaced or renamed."""
    data = copy.deepcopy(original)
    places = list(slots(data))
    container, key = places[draw(st.randoms(use_true_random=True)).randrange(len(places))]
    action = draw(st.sampled_from(["replace", "replace", "remove", "rename"]))
    if action == "replace":
        container[key] = draw(VALUES)
    elif action == "rename" and isinstance(container, dict):
        container[draw(WORDS)] = container.pop(key)
    else:
        del container[key]
    return data


@st.composite
def garbled(draw, original):
    """The bytes with one stretch overwritten."""
    start = draw(st.integers(0, len(original)))
    noise = draw(
        st.binary(max_size=4)
        | st.sampled_from([b"{", b'"', b"\n", b"[", b": ", b"*a", b"\t", b","])
    )
    return original[:start] + noise + original[start + draw(st.integers(0, 30)) :]


def validator(name):
    return jsonschema.Draft202012Validator(
        json.loads((SCHEMAS / f"{name}.schema.json").read_text())
    )


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """A folder with one sound file of each kind."""
    folder, before = Folder(tmp_path_factory.mktemp("saved")), os.getcwd()  # noqa: PTH109
    os.chdir(folder.path)
    folder.write("t.csv", "a,b,class\nx,u,F\nx,w,M\n")
    folder.cli("tree absent-value -o model.json")
    folder.write("n.csv", "a,b,class\n1,u,F\n2,w,M\n2,u,F\n3,u,M\n3,w,M\n")
    folder.cli("tree n.csv --numeric a -o numeric.json")
    folder.write(
        "t.arff", "@relation r\n@attribute a {x,'y z'}\n@attribute c real\n@data\nx,1,{1}\n{1 2}"
    )
    command = folder.adapter(
        "if len(request['rows']) == 7: reply.update(predictions=[{'error': 'x'}], entropy=9)"
    )
    folder.cli(
        "run --case absent-value --case one-row --baseline base.yaml --update-baseline",
        *("--json", "run.json", "--command"),
        command,
    )
    yield folder
    os.chdir(before)


@settings(max_examples=500)
@given(damaged(REPLY))
def test_replies(data):
    outcome = read_reply(data, 1, 1)
    reference = Registry().named("python")
    result = record(reference, Observation(CASE, outcome, reference.declared))
    if result.verdict in PASSING:
        assert validator("reply").is_valid(data)
        assert outcome.tree in (None, CASE.expect.tree)
        assert outcome.predictions in (None, ["M"])
    elif isinstance(outcome, Failure) and validator("reply").is_valid(data):
        # All that a schema cannot know is the request, and that floats have a largest value.
        assert (
            data["id"] != 1
            or len(data.get("predictions") or []) != 1
            or "0" * 400 in json.dumps(data)
        )


@settings(max_examples=300)
@given(garbled(json.dumps(REPLY).encode()), st.integers(1, 50))
def test_reply_lines(line, chunk):
    output = Output()
    for start in range(0, len(line), chunk):
        output.add_stdout(line[start : start + chunk])
    output.add_stdout(b"\n")
    if isinstance(output.reply, dict):
        reply = read_reply(output.reply, 1, 1)
        assert judge(CASE, reply).verdict != "same" or reply.tree in (None, CASE.expect.tree)


@settings(max_examples=200)
@given(damaged(Document(CASE.path).data))
def test_cases(saved, data):
    path = saved.write("case.yaml", yaml.safe_dump(data))
    try:
        case = find_case(str(path))
    except UserError as error:
        assert str(error).startswith(f"{path}:")
    else:
        assert {len(row) for row in (*case.table.rows, *case.queries)} == {len(case.table.features)}


@settings(max_examples=300)
@given(st.data())
def test_garbled_files(saved, data):
    for source, read in (
        (CASE.path, lambda p: find_case(str(p))),
        (saved.path / "base.yaml", read_baseline),
        (saved.path / "t.csv", read_table),
        (saved.path / "t.arff", read_table),
    ):
        path = saved.write(f"garbled{source.suffix}", data.draw(garbled(source.read_bytes())))
        try:
            assert read(path)
        except UserError as error:
            assert str(error).startswith(f"{path}:")


@settings(max_examples=40)
@given(st.data())
def test_baselines(saved, data):
    original = Document(saved.path / "base.yaml").data
    saved.write("damaged.yaml", yaml.safe_dump(data.draw(damaged(original))))
    result = saved.cli(
        "run --case absent-value --baseline damaged.yaml --command 'python adapter.py'", status=None
    )
    if result.exit_code == 0:
        [was], [now] = (
            read_baseline(saved.path / name).implementations["command"].cases.values()
            for name in ("base.yaml", "damaged.yaml")
        )
        assert now.model_dump(exclude={"reason"}) == was.model_dump(exclude={"reason"})


@settings(max_examples=200)
@given(st.data())
def test_models(saved, data):
    model, table = data.draw(st.sampled_from([("model.json", "t.csv"), ("numeric.json", "n.csv")]))
    saved.write("damaged.json", json.dumps(data.draw(damaged(saved.json(model)))))
    result = saved.cli("predict damaged.json", table, status=None)
    assert result.exit_code == 0 or (result.exit_code == 2 and "id3check: " in result.stderr)


@settings(max_examples=200)
@given(st.data())
def test_result_files(saved, data):
    saved.write("damaged.json", json.dumps(data.draw(damaged(saved.json("run.json")))))
    result = saved.cli(
        "report damaged.json --html r.html --junit r.xml --markdown r.md", status=None
    )
    assert result.exit_code in (0, 1) or "damaged.json" in result.stderr


@pytest.mark.parametrize(
    "text", ["[" * 500_000, "{", "\udcff", '{"format": 1, "format": 1}', '{"format": 2}'], ids=len
)
def test_json_that_is_no_file_of_ours(saved, text):
    saved.write("bad.json", text.encode(errors="surrogateescape"))
    for words in ("report bad.json", "predict bad.json t.csv"):
        assert "bad.json" in saved.cli(words, status=2).stderr


def test_yaml_merges_as_other_readers_do(saved):
    text = "a: &a {x: p, y: p}\nb: &b {<<: *a, z: q, y: q}\nc: {x: r, <<: [*b, *a]}\nd: {'<<': s}\n"
    assert Document(saved.write("merged.yaml", text)).data == yaml.safe_load(text)
    with pytest.raises(UserError, match="1: << needs a mapping"):
        Document(saved.write("merged.yaml", "<<: text"))


def test_a_limit_may_be_null(saved):
    entry = "{command: x, dialect: {<<: {max_depth: 3, min_gain: 0.1}, max_depth: ~}}"
    path = saved.write("null.yaml", f"implementations: {{mine: {entry}}}")
    assert Registry(path).named("mine").declared.as_dict() == {"min_gain": 0.1}


def test_the_shipped_schemas_are_those_of_the_code(tmp_path):
    subprocess.run([sys.executable, "-m", "scripts.make_schemas", tmp_path], cwd=ROOT, check=True)
    for name in ("case", "reply", "result"):
        text = (tmp_path / f"{name}.schema.json").read_text()
        assert (SCHEMAS / f"{name}.schema.json").read_text() == text, "run `make generated`"
        jsonschema.Draft202012Validator.check_schema(json.loads(text))


def test_real_files_fit_the_schemas(saved):
    validator("result").validate(saved.json("run.json"))
    json_text.allow_deep_trees()
    for path in shipped_files().values():
        validator("case").validate(yaml.load(path.read_bytes(), yaml.CSafeLoader))
    assert not validator("case").is_valid(
        {"features": ["a"], "rows": [["x", "P"]], "colour": "red"}
    )
