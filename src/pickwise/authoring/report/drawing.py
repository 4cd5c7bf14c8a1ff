"""A report's figures as one page, which runs no script and loads nothing."""

from collections.abc import Callable, Sequence
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from pickwise.authoring.report.figures import FEWEST_IN_ARM, FEWEST_ON_MAP, Map, Report
from pickwise.text import printable

OPENING = "<!doctype html>\n<!-- pickwise report -->\n"  # by which a file is known as one that may be replaced
_FEW = 30  # cases, below which a share says little
_LABELLED = 8
_APART = 8  # per cent of the map, which keeps numbered markers clear of each other on a phone


class Dot(NamedTuple):
    x: float  # in per cent of the map
    y: float
    name: str = ""


class Plot(NamedTuple):
    customers: list[Dot]
    products: list[Dot]
    labelled: list[Dot]


def draw(report: Report) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, finalize=_as_text, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters.update(number="{:,}".format, share=_share, points=_points)
    environment.globals.update(few=_FEW, fewest_in_arm=FEWEST_IN_ARM, fewest_on_map=FEWEST_ON_MAP)
    page, style = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.html", "page.css"))
    plot = _plot(report.map) if report.map else None
    return OPENING + environment.from_string(page).render(**dict(report), plot=plot, style=Markup(style))


def _as_text(value: Any) -> Any:
    return printable(value) if type(value) is str else value


def _share(part: float, whole: float = 1) -> str:
    share = part / whole if whole else 0
    return f"{share:.1%}" if 0 < share < 0.1 or 0.99 < share < 1 else f"{share:.0%}"


def _points(difference: float) -> str:
    return f"{100 * difference:+.1f}".replace("-", "−")


def _plot(chart: Map) -> Plot:
    across, up = (_scale(values) for values in zip(*chart.customers, strict=True))
    products = [Dot(across(spot.x), round(100 - up(spot.y), 1), spot.name) for spot in chart.products]
    labelled: list[Dot] = []
    for dot in products:
        if len(labelled) < _LABELLED and all(max(abs(dot.x - x), abs(dot.y - y)) >= _APART for x, y, _ in labelled):
            labelled.append(dot)
    return Plot([Dot(across(x), round(100 - up(y), 1)) for x, y in chart.customers], products, labelled)


def _scale(values: Sequence[float]) -> Callable[[float], float]:
    low, high = min(values), max(values)
    return lambda value: round(5 + 90 * (value - low) / (high - low), 1) if high > low else 50.0
