"""What a run says about the cases that it did not judge."""

import pytest

pytestmark = pytest.mark.more


def test_cases_whose_reasons_are_not_listed_are_still_counted(here):
    declines = "reply = {'id': reply['id'], 'unsupported': 'no' + 'o' * reply['id']}"
    command = here.adapter(f"if not is_golf:\n    {declines}")
    ended = here.cli("run --case golf --case 'leaves/*' --command", command, status=None)
    assert ended.text.count("1 case unsupported, such as") == 6
    assert "3 other cases skipped or unsupported, for other reasons" in ended.text


def test_a_scope_that_the_user_did_not_give_is_explained(here):
    here.write(
        "mine.py",
        "import csv\n"
        "from id3ref import Table, grow\n"
        "def id3(filename):\n"
        "    names, *rows = map(tuple, csv.reader(open(filename)))\n"
        "    cells, labels = tuple(row[:-1] for row in rows), tuple(row[-1] for row in rows)\n"
        "    return grow(Table(names[:-1], cells, labels)).to_json()\n",
    )
    assert "id3check chose text=plain" in here.cli("run mine.py --case golf").text
