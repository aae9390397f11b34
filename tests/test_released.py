"""What users stored with the first release still opens, whole."""

import shutil

import pytest

from tests.support import ROOT


@pytest.fixture
def stored(here):
    shutil.copytree(ROOT / "tests/released", here.path, dirs_exist_ok=True)
    return here


def test_the_configuration_and_its_baseline_still_pass(stored):
    stored.cli("run")
    assert "It needs a feature." in stored.cli("explain mine no-features").text


def test_the_cases(stored):
    assert stored.verdicts("run --fixtures cases") == {"days": "wrong", "small": "wrong"}
    assert "rain: wind?" in stored.cli("tree cases/days.yaml").text


def holds(whole, part):
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], part[key]) for key in part)
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def test_the_result_file(stored):
    stored.cli("report result.json --json again.json --html r.html --junit r.xml --markdown r.md")
    before = stored.json("result.json")
    del before["format"]
    assert holds(stored.json("again.json"), before)


def test_the_model(stored):
    stored.write("new.csv", "sky,wind\nrain,calm\nfog,calm\n")
    predicted = stored.cli("predict model.json new.csv").stdout
    assert predicted == "sky,wind,predicted\nrain,calm,yes\nfog,calm,\n"
