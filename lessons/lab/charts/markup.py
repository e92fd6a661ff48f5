"""Charts by name, as HTML. A stored result never changes, so each chart is drawn once for a whole class."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from lessons.lab.charts.distribution import draw_distribution
from lessons.lab.charts.figures import Figure
from lessons.lab.charts.gaps import draw_beliefs, draw_groups, draw_offline
from lessons.lab.charts.headline import draw_summary, draw_tiles, tabulate_totals
from lessons.lab.charts.heat import draw_heat
from lessons.lab.charts.periods import draw_measure, draw_measures, draw_running
from lessons.lab.charts.player import draw_player
from lessons.lab.charts.sweeps import draw_sweep
from lessons.lab.route import Dot
from simulation import engine
from simulation.models import Run
from simulation.runs import read_result

FIGURES: dict[str, Callable[[engine.Result], list[Figure]]] = {
    "running": draw_running,
    "measures": draw_measures,
    **{name: partial(draw_measure, name=name) for name in engine.MEASURES},
    "heat": draw_heat,
    "groups": draw_groups,
    "offline": draw_offline,
}
# Each of these has a template of its own name.
BLOCKS: dict[str, Callable[[engine.Result], dict[str, Any]]] = {
    "headline": lambda result: {"tiles": draw_tiles(result)},
    "totals": lambda result: {"table": tabulate_totals(result)},
    "summary": draw_summary,
    "beliefs": lambda result: {"tabs": draw_beliefs(result)},
    "player": draw_player,
}


def render_chart(run: Run | None, name: str, dots: tuple[Dot, ...] = ()) -> SafeString:
    """Nothing if there is no result yet, or if this kind of run has no such chart."""
    if not run or not run.worlds_folded:
        return SafeString()
    return _render(run, run.worlds_folded, get_language(), name, dots)


@lru_cache(maxsize=1000)
def _render(run: Run, worlds_folded: int, language: str, name: str, dots: tuple[Dot, ...]) -> SafeString:
    result = read_result(run) or {}
    if name in BLOCKS:
        return render_to_string(f"lab/charts/{name}.html", {"run": run, **BLOCKS[name](result)})
    if name == "distribution":
        figures = draw_distribution(result, dots)
    elif result["kind"] == "sweep":
        figures = draw_sweep(result) if name == "sweep" else []
    else:
        figures = [] if name == "sweep" else FIGURES[name](result)
    return render_to_string("lab/charts/figures.html", {"figures": figures, "name": name})
