import pytest


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A new home folder, so that no test reads or writes a real workspace."""
    folder = tmp_path / "Zoë Müller"
    folder.mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.setenv("PYTHONUTF8", "1")
    return folder
