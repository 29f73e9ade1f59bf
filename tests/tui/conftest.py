import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    """Random keys can save a file."""
    monkeypatch.chdir(tmp_path)
