"""The search space. Its numbers are written as strings."""

import math

from trainlint.kinds.quantity import parse_quantity
from trainlint.source.field import Field


def number(field: Field) -> float | None:
    try:
        value = float(field.text or "")
    except ValueError:
        return None
    return value if math.isfinite(value) else None


class Parameter:
    """A dimension of the search space."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.name = field["name"].text
        self.type = field["parameterType"].text
        self.space = field["feasibleSpace"]
        self.is_range = self.type in ("int", "double")
        self.is_list = self.type in ("categorical", "discrete")

    @property
    def sample(self) -> str | None:
        """A value that a trial can get: the largest, where they are amounts."""
        values = [item.text for item in ([self.space["max"]] if self.is_range else self.space["list"])]
        return max(filter(None, values), key=lambda value: parse_quantity(value) or 0, default=None)

    @property
    def grid_points(self) -> int | None:
        """How many values a grid search tries, counted in floats as Katib's service does."""
        if self.is_list:
            return len(list(self.space["list"]))
        low, high, step = (number(self.space[key]) for key in ("min", "max", "step"))
        step = 1 if self.type == "int" and not self.space["step"].value else step
        if not self.is_range or low is None or high is None or not step or not 0 <= (high - low) / step < 1e15:
            return None
        if self.type == "int":
            return int((high - low) // step) + 1
        points = math.ceil(min((high + step - low) / step, 1e15))
        return points - (low + (points - 1) * ((low + step) - low) > high)
