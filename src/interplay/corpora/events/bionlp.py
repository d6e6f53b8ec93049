"""The BioNLP shared task corpora of 2011 and 2013."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path

from interplay.corpora.annotations import AnnotatedDocument
from interplay.corpora.corpus import Corpus, Split, share_of
from interplay.corpora.events.composition import compose
from interplay.corpora.events.standoff import parse_standoff, read_archives
from interplay.corpora.mapping import EVENT_DENIALS
from interplay.records import MentionType

_FILES_2011 = "http://weaver.nlplab.org/~bionlp-st/BioNLP-ST/downloads/files/BioNLP-ST_2011_"
_FILES_2013 = "http://2013.bionlp-st.org/tasks/"
#: The others mark single genes and their products, but no families or complexes.
_MARK_EVERY_PROTEIN = ("bionlp-pc", "bionlp-cg")


def _paper_id(file_name: str) -> str:
    number = re.findall(r"\d+", file_name)[0]
    return f"PMCID:PMC{number}" if file_name.startswith("PMC") else f"PMID:{number}"


def _load(name: str, folder: Path, split: Split) -> Iterator[AnnotatedDocument]:
    """One Document a paper. The makers' test labels are secret, so their development set is halved."""
    files = read_archives(sorted(folder.glob("*.tar.gz")), "train" if split == "train" else "devel")
    tagged: frozenset[MentionType] = frozenset({"protein"} if name in _MARK_EVERY_PROTEIN else ())
    for paper, parts in groupby(files, key=lambda file: _paper_id(file[0])):
        if name == "bionlp-ge11" and paper.startswith("PMCID:"):
            continue  # the 2013 edition has the same full papers, with more event types
        if split == "train" or (split == "dev") == (share_of(paper) < 0.5):
            standoff = parse_standoff((text, annotations) for _, text, annotations in parts)
            yield compose(paper, standoff, EVENT_DENIALS[name], tagged)


def _corpus(
    name: str, year: int, description: str, makers: str, licence: str, downloads: list[str], sizes: tuple[int, int, int]
) -> Corpus[AnnotatedDocument]:
    folder = f"bionlp_st_{year}_{name.removeprefix('bionlp-').rstrip('0123456789')}"
    splits: tuple[Split, ...] = ("train", "dev", "test")
    return Corpus(
        name=name,
        description=description,
        makers=makers,
        licence=licence,
        url=f"http://{year}.bionlp-st.org/",
        folder=f"relations/{folder}",
        files=(f"{folder}.tar.gz",),
        splits=splits,
        load=partial(_load, name),
        downloads=tuple(f"{_FILES_2011 if year == 2011 else _FILES_2013}{file}.tar.gz" for file in downloads),
        sizes=dict(zip(splits, sizes, strict=True)),
    )


BIONLP = (
    _corpus(
        "bionlp-ge11",
        2011,
        "GENIA events in abstracts on transcription factors in blood cells",
        "Kim et al. 2011",
        "Non-profit research; commercial use needs permission",
        ["genia_train_data_rev1", "genia_devel_data_rev1"],
        (800, 67, 83),
    ),
    _corpus(
        "bionlp-ge13",
        2013,
        "GENIA events in full papers on NF-kB",
        "DBCLS; Kim et al. 2013",
        "CC BY 3.0 (annotations)",
        ["BioNLP-ST-2013_GE_train_data_rev3", "BioNLP-ST-2013_GE_devel_data_rev3"],
        (10, 3, 7),
    ),
    _corpus(
        "bionlp-epi",
        2011,
        "Protein modifications and their catalysis in abstracts",
        "GENIA Project; Ohta et al. 2011",
        "CC BY 3.0 (annotations)",
        ["Epi_and_PTM_training_data_rev1", "Epi_and_PTM_development_data_rev1"],
        (600, 104, 96),
    ),
    _corpus(
        "bionlp-id",
        2011,
        "Events in full papers on bacterial two-component systems",
        "GENIA Project; Pyysalo et al. 2011",
        "CC BY 3.0 (annotations)",
        ["Infectious_Diseases_training_data_rev1", "Infectious_Diseases_development_data_rev1"],
        (15, 3, 2),
    ),
    _corpus(
        "bionlp-pc",
        2013,
        "Pathway reactions and their regulation in abstracts",
        "NaCTeM and KISTI; Ohta et al. 2013",
        "CC BY-SA 3.0 (annotations)",
        ["BioNLP-ST_2013_PC_training_data", "BioNLP-ST_2013_PC_development_data"],
        (260, 44, 46),
    ),
    _corpus(
        "bionlp-cg",
        2013,
        "Events in abstracts on cancer genetics",
        "NaCTeM; Pyysalo et al. 2013",
        "CC BY-SA 3.0 (annotations)",
        ["BioNLP-ST_2013_CG_training_data", "BioNLP-ST_2013_CG_development_data"],
        (300, 53, 47),
    ),
)
