"""Shortening a message."""

import pytest

from id3check.plumbing.text import clipped


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("no such value (mine.m, line 9)", "no such value (mine.m, line 9)"),
        ("no such value in any of the columns (mine.m, line 9)", "no such valu… (mine.m, line 9)"),
        ("no such value (m.R, line 9, in walk)", "no suc… (m.R, line 9, in walk)"),
        ("no value (a_very_long_name_for_a_file.py, line 9)", "no value (a_very_long_name_fo…"),
    ],
)
def test_an_error_keeps_its_place_if_there_is_room(text, short):
    assert clipped(text, 30) == short
