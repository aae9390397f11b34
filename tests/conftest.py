import os

import pytest
from hypothesis import HealthCheck, settings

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


def pytest_report_header():
    articles = os.environ.get("ID3CHECK_ARTICLES")
    return f"articles: {articles or 'none, so the ports are tested against recorded replies only'}"
