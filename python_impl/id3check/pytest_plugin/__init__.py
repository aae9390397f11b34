"""The pytest plugin. pytest loads it in every project, so it imports nothing until it is used."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from id3check.pytest_plugin.checks import Check


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line(
        "markers",
        "id3check(implementation, command=, dialect=, baseline=, fixtures=, cases=, timeout=, "
        "config=, articles=): run a test that takes `id3_case` once for each ID3 case",
    )


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    if "id3_case" not in metafunc.fixturenames:
        return
    from id3check.pytest_plugin.checks import checks_for

    markers = list(metafunc.definition.iter_markers("id3check"))
    checks = checks_for(markers, metafunc.definition.path.parent)
    metafunc.parametrize("id3_case", checks.values(), ids=list(checks), indirect=True)


@pytest.fixture(scope="session")
def _id3_workers() -> Iterator[tuple[ExitStack, dict[Any, Any]]]:
    """Each pytest process starts its own, which is all that pytest-xdist needs."""
    with ExitStack() as stack:
        yield stack, {}


@pytest.fixture
def id3_case(
    request: pytest.FixtureRequest, _id3_workers: tuple[ExitStack, dict[Any, Any]]
) -> Check:
    """One case for the implementation in the test's `id3check` mark. Call its `check()`."""
    from id3check.pytest_plugin.checks import Check

    subject, case = request.param
    return Check(subject, case, *_id3_workers)
