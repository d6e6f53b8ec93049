"""Every corpus that Interplay knows, by name."""

import tarfile
import zipfile
import zlib
from os.path import normpath
from pathlib import Path
from typing import Any

from interplay.corpora import entities, events, generated, relations, treebanks
from interplay.corpora.corpus import Corpus, Split
from interplay.errors import InterplayError

CORPORA: dict[str, Corpus[Any]] = {
    corpus.name: corpus
    for group in (entities.CORPORA, treebanks.CORPORA, relations.CORPORA, events.CORPORA, generated.CORPORA)
    for corpus in group
}

#: What a truncated, empty or different file makes a loader raise. XML parsers raise kinds of SyntaxError.
BAD_FILE = (OSError, EOFError, ValueError, LookupError, SyntaxError, zlib.error, tarfile.TarError, zipfile.BadZipFile)


def find(name: str) -> Corpus[Any]:
    if name not in CORPORA:
        raise InterplayError(f"there is no corpus called {name!r}; choose from {', '.join(CORPORA)}")
    return CORPORA[name]


def locate(corpus: Corpus[Any], root: Path, file: str) -> Path:
    """Where one of a corpus's files lies. One that starts with `..` is another corpus's."""
    return root / normpath(f"{corpus.folder}/{file}")


def missing_files(corpus: Corpus[Any], root: Path) -> list[str]:
    return [file for file in corpus.files if not locate(corpus, root, file).exists()]


def load(name: str, split: Split, root: Path) -> list[Any]:
    """One split of a corpus under the folder `root`, whole. To train on it, use `held_out.training_items`."""
    corpus = find(name)
    folder = root / corpus.folder
    if split not in corpus.splits:
        raise InterplayError(f"the corpus {name} has no {split} split, only {', '.join(corpus.splits)}")
    if missing := missing_files(corpus, root):
        lacks = f"lacks {', '.join(missing)}" if folder.is_dir() else "does not exist"
        raise InterplayError(f"{folder} {lacks}; `interplay corpora fetch {name}` says how to get the corpus")
    try:
        return list(corpus.load(folder, split))
    except BAD_FILE as error:
        raise InterplayError(f"{folder}: cannot read the {split} split of {name}: {error}") from error


def check(name: str, root: Path) -> dict[Split, int]:
    """Counts the items of each split, and fails unless they are those of a whole copy."""
    corpus = find(name)
    counts = {split: len(load(name, split, root)) for split in corpus.splits}
    for split, count in counts.items():
        if count != corpus.sizes.get(split, count):
            raise InterplayError(
                f"{root / corpus.folder}: the {split} split of {name} has {count:,} items, not {corpus.sizes[split]:,}"
            )
    return counts
