import os
from pathlib import Path

import pytest
from hypothesis import settings

from companion_app.present.language import set_language

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("DAIFUGO_CORPUS"):
        pytest.skip("set DAIFUGO_CORPUS to a corpus of real photos and games (see docs/development.md)")
    return Path(os.environ["DAIFUGO_CORPUS"])


@pytest.fixture(scope="session")
def reader():
    from vision import Reader

    return Reader()


@pytest.fixture(scope="session")
def scanner():
    from vision.read.scanning import Scanner

    return Scanner()


@pytest.fixture(autouse=True)
def english_and_no_saved_games(monkeypatch, tmp_path):
    monkeypatch.setenv("DAIFUGO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    set_language("en")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
