"""`interplay evaluate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from interplay.cli.corpora import corpora_option
from interplay.cli.inputs import model_option
from interplay.cli.output import TableRow, format_option, print_jsonl, print_table, print_tsv, report_error, say
from interplay.corpora import catalogue
from interplay.corpora.corpus import Split
from interplay.errors import InterplayError
from interplay.evaluation.metrics import Score
from interplay.text.cells import Cell

_COLUMNS = ("benchmark", "split", "measure", "precision", "recall", "f1", "predicted", "gold")


@click.command()
@click.argument("names", metavar="[BENCHMARK]...", nargs=-1)
@model_option
@click.option(
    "--split",
    type=click.Choice(["dev", "test"]),
    default="dev",
    show_default=True,
    help="Choose between models on dev, and keep test for the final figures.",
)
@corpora_option
@format_option
def evaluate(names: Sequence[str], model: Path | None, split: Split, root: Path, output_format: str) -> None:
    """Score a model on labelled corpora, in percent.

    A BENCHMARK is any corpus with that split. The default is ddi2013, chemprot, aimed, biored and craft.

    \b
    Examples:
      interplay evaluate --corpora ~/corpora
      interplay evaluate --corpora ~/corpora --model my-model --split test chemprot bel
    """
    from interplay.evaluation import running
    from interplay.extraction.loading import load_model

    names = [catalogue.find(name).name for name in names or running.BENCHMARKS]
    loaded = load_model(model)
    rows: list[list[Cell]] = []
    failed = False
    for name in names:
        say(f"Scoring {name} ({split})")
        try:
            scores = running.evaluate(loaded, name, split, root)
        except InterplayError as error:
            report_error(error)
            failed = True
        else:
            rows += ([name, split, measure, *_figures(score)] for measure, score in scores.items())
    if output_format == "jsonl":
        print_jsonl(dict(zip(_COLUMNS, row, strict=True)) for row in rows)
    elif output_format == "tsv":
        print_tsv(_COLUMNS, rows)
    else:
        print_table(_COLUMNS, map(TableRow, rows))
    if failed:
        raise click.exceptions.Exit(1)


def _figures(score: Score) -> list[Cell]:
    """A ratio with nothing to count is left empty, which is not the same as 0."""
    ratios = ((score.precision, score.predicted), (score.recall, score.gold), (score.f1, score.gold))
    return [*(round(100 * ratio, 2) if count else None for ratio, count in ratios), score.predicted, score.gold]
