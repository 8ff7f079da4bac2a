import shutil

import pytest

from support.planning import Repo


@pytest.fixture
def repo(tmp_path, cli):
    if not shutil.which("git"):
        pytest.skip("needs git on PATH")
    (tmp_path / "repo").mkdir()
    return Repo(tmp_path / "repo", cli)
