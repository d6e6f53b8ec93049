"""`interplay export`"""

from pathlib import Path
from typing import Any

import click

from interplay.cli.filters import filters_from, selection_options
from interplay.cli.output import counted, say
from interplay.graph import Graph
from interplay.graph.exports import FORMATS


@click.command()
@click.option("--to", required=True, type=click.Choice(FORMATS, case_sensitive=False), help="The format.")
@click.option("-o", "--output", required=True, metavar="PATH", help="The file. For kgx, a folder or a prefix.")
@click.option("--evidence", is_flag=True, help="With tsv or parquet: a row for each statement, not each edge.")
@selection_options
def export(database: Path, to: str, output: str, evidence: bool, **options: Any) -> None:
    """Write the edges that `query` lists, with the same filters, for another tool.

    \b
    Examples:
      interplay export graph.db --to cx2 -o network.cx2
      interplay export graph.db ERK2 --limit 30 --to svg -o erk2.svg
    """
    report = Graph(database).export(to, output, evidence=evidence, **filters_from(options))
    say(f"Wrote {counted(report.written, report.unit)} to {' and '.join(map(str, report.paths))}.")
    for reason, number in report.left_out.items():
        say(f"Left out {counted(number, 'edge')} {reason}.")
    for note in report.notes:
        say(note)
