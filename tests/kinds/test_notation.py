from pathlib import Path

import pytest
import yaml

from trainlint.kinds.schemas import notation

COMPONENTS = sorted(Path(notation.__file__).with_name("components").glob("*.yaml"))


@pytest.mark.parametrize("file", COMPONENTS, ids=lambda file: file.stem)
def test_a_component_file_reads_as_yaml_would(file):
    assert notation.read_outline(file.read_text()) == yaml.load(file.read_text(), yaml.BaseLoader)
