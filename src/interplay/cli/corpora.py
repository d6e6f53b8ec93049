"""`interplay corpora`: list, check and fetch the labelled corpora."""

from collections.abc import Callable, Sequence
from pathlib import Path

import click

from interplay.cli.output import TableRow, format_option, print_jsonl, print_table, print_tsv, report_error, say
from interplay.corpora import catalogue
from interplay.errors import InterplayError

ROOT_VARIABLE = "INTERPLAY_CORPORA"
corpora_option = click.option(
    "--corpora",
    "root",
    envvar=ROOT_VARIABLE,
    show_envvar=True,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The corpora folder; see `interplay corpora`.",
)
_COLUMNS = ("name", "splits", "makers", "licence", "description", "url", "folder")


@click.group(invoke_without_command=True)
@format_option
@click.pass_context
def corpora(ctx: click.Context, output_format: str) -> None:
    """List the labelled corpora, with their makers and licences.

    \b
    Example:
      interplay corpora fetch craft ddi2013 --root ~/corpora
      interplay corpora check ~/corpora
    """
    if ctx.invoked_subcommand:
        return
    rows = [[getattr(corpus, column) for column in _COLUMNS] for corpus in catalogue.CORPORA.values()]
    if output_format == "jsonl":
        print_jsonl(dict(zip(_COLUMNS, row, strict=True)) for row in rows)
        return
    cells = [[name, ", ".join(splits), *rest] for name, splits, *rest in rows]
    if output_format == "tsv":
        print_tsv(_COLUMNS, cells)
    else:
        print_table(_COLUMNS[:4], (TableRow(row[:4]) for row in cells))


@corpora.command()
@click.argument("root", metavar="DIR", envvar=ROOT_VARIABLE, type=click.Path(True, file_okay=False, path_type=Path))
@click.argument("names", metavar="[NAME]...", nargs=-1)
def check(root: Path, names: Sequence[str]) -> None:
    """Read the corpora under DIR, or only the named ones, and compare their counts with a whole copy's.

    DIR defaults to the environment variable INTERPLAY_CORPORA.
    """

    def check_one(name: str) -> str:
        return ", ".join(f"{split} {count:,}" for split, count in catalogue.check(name, root).items())

    _for_each(names, check_one)


@corpora.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option(
    "--root",
    envvar=ROOT_VARIABLE,
    show_envvar=True,
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="The corpora folder.",
)
@click.option(
    "--from",
    "sources",
    multiple=True,
    metavar="SOURCE",
    help="An archive, file, folder or address to use instead of the makers' addresses. May be repeated.",
)
def fetch(names: Sequence[str], root: Path, sources: Sequence[str]) -> None:
    """Download the named corpora, or all, from their makers. Files already there are kept.

    Each corpus has its own licence: see `interplay corpora`.
    """
    from interplay.corpora import fetching

    if sources and not names:
        raise click.UsageError("--from needs the name of the corpus that it holds.")

    def fetch_one(name: str) -> str:
        corpus = catalogue.find(name)
        if not catalogue.missing_files(corpus, root):
            return "nothing to fetch"
        fetching.fetch(name, root, sources, report=say)
        return f"fetched into {root / corpus.folder}; licence: {corpus.licence}"

    _for_each(names, fetch_one)


def _for_each(names: Sequence[str], action: Callable[[str], str]) -> None:
    """A corpus that fails does not stop the others, but fails the command."""
    names = [catalogue.find(name).name for name in names] or list(catalogue.CORPORA)
    failed = False
    for name in names:
        try:
            click.echo(f"{name}: {action(name)}")
        except InterplayError as error:
            report_error(error)
            failed = True
    if failed:
        raise click.exceptions.Exit(1)
