"""`interplay read`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from interplay.cli.inputs import Inputs, input_options, model_option, names_option, workers_option
from interplay.cli.output import print_jsonl
from interplay.cli.report import Report
from interplay.pipeline.running import successes
from interplay.pipeline.stages import Settings, Stages
from interplay.pipeline.threads import map_chunks
from interplay.reading import to_json
from interplay.records import Document


@click.command()
@input_options
@click.option("--annotate", is_flag=True, help="Give each record predicted, linked mentions in place of its own.")
@model_option
@names_option
@workers_option
def read(inputs: Inputs, annotate: bool, model: Path | None, names: Path | None, workers: int | None) -> None:
    """Print each record as one line of JSON, exactly as `extract` would see it.

    An INPUT is a file in any supported format, a folder or archive of them, or - for standard input.

    \b
    Examples:
      interplay read search.xml
      interplay read --pmids 9278511,10022118 --annotate
    """
    if not annotate and (model or names):
        raise click.UsageError("--model and --names need --annotate.")
    report = Report()
    with report.showing_progress():
        documents: Iterable[Document] = inputs.documents(report)
        if annotate:
            chunks = map_chunks(Stages.load(Settings(model=model, names=names)).annotate, documents, workers)
            documents = (result.document for result in successes(chunks, report.on_skip))
        print_jsonl(_records(documents, report))
    report.close()
    if report.failed:
        raise click.exceptions.Exit(1)


def _records(documents: Iterable[Document], report: Report) -> Iterator[dict[str, Any]]:
    for document in documents:
        report.advance()
        yield to_json(document)
