"""`pickwise init`: a first knowledge base, guessed from a table.

`plan` takes these steps, on a `sample` of the rows that is free of `repeats`:

1. `reading` makes `features` of the columns and of the `figures` in their text, without the `strays`. Their `headers`
   suggest `concepts`, given the `agreement` of their values, which may be `grades`.
2. `identity` fills the `roles` by `weighing` the evidence for `prices`, `currencies`, `names`, `links`, `availability`
   and `kinds`. The author has a say through `settling` and `hiding`.
3. `valuation` learns what is better by `fitting` the price on the `evidence`, with long texts sorted into `classes`.
   `rates` tells a price per unit, which is neither the price nor evidence, and `bystanders` are none either.
   What is learned must survive `resampling`, and `low_prices` finds those too low to be true.
4. `selection` picks the `questions`, with regard to their `legibility`, and `per_kind` where there are kinds.
   `utility`, `titles` and `made_up_names` give the rest.

`writing` and `writing_catalog` put the plan, with `examples`, into YAML, and a `sample_shopper` tries it. All of them
take their `words` from the languages' folders.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from pickwise.authoring.drafting.plan import Plan, plan_for
from pickwise.authoring.drafting.roles import Doubt, Role
from pickwise.authoring.drafting.sample_shopper import SampleShopper, sample_shopper
from pickwise.authoring.drafting.settling import Author, Settlement
from pickwise.authoring.drafting.writing import write_text
from pickwise.authoring.json_schema import FILE_NAME, write_schema
from pickwise.catalog.feeds import is_address
from pickwise.catalog.sources import read_table
from pickwise.catalog.table import ReadOptions, Table
from pickwise.errors import CatalogError, InputError, KnowledgeBaseError, PickwiseError
from pickwise.knowledge_base.document import Document
from pickwise.knowledge_base.loading import read_knowledge_base
from pickwise.knowledge_base.model import KnowledgeBase
from pickwise.language.wording.phrases import BUILT_IN
from pickwise.progress import Progress, silently, step
from pickwise.recommender.recommender import Recommender


@dataclass(frozen=True)
class Starter:
    plan: Plan
    recommender: Recommender  # of the draft as it was written
    doubts: list[Doubt]  # those that nobody has settled
    sample: SampleShopper


def write_starter(
    source: str,
    output: Path,
    read: Mapping[str, Any],
    flags: Mapping[Role, Sequence[str]],
    *,
    force: bool = False,
    language: str | None = None,
    title: str | None = None,
    author: Author | None = None,
    progress: Progress = silently,
) -> Starter:
    """Draft a knowledge base for the table at a path or an address, and write it only if it loads.

    `read` has the keys of catalog.read. `flags` settle roles, and an `author` is asked about those still in doubt.
    Nothing is written before the last answer and the last long step, so an interruption leaves nothing behind.
    """
    _check_target(source, output, force)
    with step(progress, "Reading the table"):
        table = read_table(source, ReadOptions(**read))
    settlement = Settlement(table, flags, author)
    plan = _plan(table, language, settlement, progress)
    text = write_text(plan, title or _title(plan, source), _as_written(source, output), read)
    with step(progress, "Trying the draft"):
        recommender = Recommender(_load(text, table, output))
    sample = sample_shopper(recommender, plan.roles.price.name if plan.roles.price else None)
    if output.name != FILE_NAME and write_schema(output.parent):
        text = f"# yaml-language-server: $schema={FILE_NAME}\n{text}"
    else:
        plan.notes.append(f"Editors will not complete keys, as {FILE_NAME} is another file or cannot be written.")
    try:
        with output.open("w" if force else "x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise InputError(f"{output} cannot be written: {error.strerror}.") from None
    return Starter(plan, recommender, settlement.open_doubts(plan.roles), sample)


@np.errstate(over="ignore", invalid="ignore")  # a cell may hold 1e308, and sums of it are simply no evidence
def _plan(table: Table, language: str | None, settlement: Settlement, progress: Progress) -> Plan:
    while True:
        try:
            return plan_for(table, language, settlement.settled, progress, settlement.review)
        except PickwiseError as error:
            if not settlement.take_back(error):
                raise


def _load(text: str, table: Table, output: Path) -> KnowledgeBase:
    try:
        return read_knowledge_base(Document(text, str(output)), BUILT_IN, table)
    except KnowledgeBaseError as error:
        faults = "\n".join(problem.message for problem in error.problems)
        raise CatalogError(f"Nothing was written, as the draft for {table.source} would not load:\n{faults}") from None


def _check_target(source: str, output: Path, force: bool) -> None:
    if os.path.exists(output) and os.path.exists(source) and output.samefile(source):
        raise InputError(f"{output} is the table itself. Name another file with -o, such as advisor.yaml.")
    if os.path.lexists(output) and not force:
        raise InputError(f"{output} exists already. Name another file with -o, or add --force to replace it.")
    if not os.path.isdir(output.parent):
        raise InputError(f"There is no folder {output.parent}. Create it, or name another file with -o.")


def _title(plan: Plan, source: str) -> str:
    if is_address(source):
        return (urlsplit(source).hostname or "").removeprefix("www.")
    return plan.title(Path(source).name.partition(".")[0])


def _as_written(source: str, output: Path) -> str:
    """Return catalog.source: an address as it is, and a path from the folder of the knowledge base."""
    if is_address(source):
        return source
    file = Path(source).parent.resolve() / Path(source).name
    try:
        return Path(os.path.relpath(file, output.parent.resolve())).as_posix()
    except ValueError:  # on another drive
        return file.as_posix()
