import os

import pytest
from hypothesis import HealthCheck, settings

from id3check.runs import runner
from id3check.runs.causes import causes_for
from tests.support import Folder

pytest_plugins = ["pytester"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return Folder(tmp_path)


@pytest.fixture(autouse=True)
def _no_extra_questions(request, monkeypatch):
    """The search for causes asks hundreds of tables, which only tests marked `causes` wait for."""
    if not request.node.get_closest_marker("causes"):
        monkeypatch.setattr(
            runner, "causes_for", lambda subject, replies, *_: causes_for(subject, replies, 0)
        )


def pytest_report_header():
    articles = os.environ.get("ID3CHECK_ARTICLES")
    return f"articles: {articles or 'none, so the ports are tested against recorded replies only'}"
