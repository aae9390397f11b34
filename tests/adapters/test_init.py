"""The templates that must be compiled."""

import pytest

from tests.support import need_program

TEMPLATES = {
    # language: its compiler, its file, a bug to plant there, and a line that raises an error
    "java": (
        "javac",
        "Id3Adapter.java",
        ("Collections.min(", "Collections.max("),
        'if (rows.size() == 14) throw new IllegalStateException("a \\"golf\\" table");',
    ),
    "cpp": (
        "c++",
        "id3_adapter.cpp",
        ("std::min_element(", "std::max_element("),
        'if (request.rows.size() == 14) throw std::runtime_error("a \\"golf\\" table");',
    ),
}


@pytest.mark.more
@pytest.mark.parametrize("language", TEMPLATES)
def test_a_compiled_template_passes_and_an_edit_takes_effect(here, language):
    compiler, name, bug, raising = TEMPLATES[language]
    need_program(compiler)
    here.cli("init 'my id3' --language", language)
    file, run = f"my id3/{name}", "run --config 'my id3/id3check.yaml'"
    source = here.read(file)
    assert source.count("YOUR CODE HERE") == 1
    assert set(here.verdicts(f"{run} --skip mushroom-7000").values()) <= {"same", "permitted"}

    here.write(file, source.replace(*bug))
    assert here.verdicts(f"{run} --case golf", status=1) == {"golf": "wrong"}

    here.write(file, source.replace("// YOUR CODE HERE", f"{raising} //"))
    found = here.verdicts(f"{run} --case golf --case one-split", status=1)
    assert found == {"golf": "crash", "one-split": "same"}
    assert 'a \\"golf\\" table' in here.read("out.json")

    here.write(file, source + "oops")
    assert "oops" in here.cli(f"{run} --case golf", status=2).text
    assert {path.name for path in (here.path / "my id3").iterdir()} == {name, "id3check.yaml"}
