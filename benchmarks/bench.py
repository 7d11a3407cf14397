"""What every part is given: sizes, lessons, a seed and a scratch folder."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Sizes:
    students: int
    large_class: int
    looping_class: int
    stock_sample: int
    repeats: int
    slider_moves: int


FULL = Sizes(400, 4000, looping_class=100, stock_sample=8, repeats=3, slider_moves=20)
QUICK = Sizes(12, 120, looping_class=10, stock_sample=2, repeats=1, slider_moves=2)


@dataclass(frozen=True)
class Bench:
    sizes: Sizes
    lessons: list[str]
    seed: int
    scratch: Path
    corpus: Path | None = None

    @property
    def main_lesson(self) -> str:
        """For the parts that are too long to repeat for every lesson."""
        return "01_mse" if "01_mse" in self.lessons else self.lessons[0]
