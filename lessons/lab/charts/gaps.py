"""A drawing in which each row is the gap between two numbers, such as a belief and the truth."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from lessons.lab.charts.figures import Scale, at


class Gap(NamedTuple):
    label: str
    start: float
    end: float
    text: str
    css: str
    remark: str = ""


@dataclass
class Gaps:
    """A ring at each row's start and a dot at its end; or, with no names for those, a bar from zero."""

    template: ClassVar = "lab/charts/gaps.html"

    gaps: list[Gap]
    scale: Scale
    start_name: str = ""
    end_name: str = ""

    @property
    def rows(self) -> list[tuple[Gap, str, str]]:
        return [(gap, at(self.scale(gap.start)), at(self.scale(gap.end))) for gap in self.gaps]
