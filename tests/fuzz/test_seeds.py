"""Replays the fuzzer's seeds, which include each input that once crashed."""

import pytest

from fuzz.harnesses import HARNESSES, SEEDS


@pytest.mark.parametrize("seed", sorted(SEEDS.glob("*/*")), ids=lambda seed: f"{seed.parent.name}/{seed.name}")
def test_gives_a_result_or_a_clear_error(seed):
    HARNESSES[seed.parent.name](seed.read_bytes())
