"""Damaged files give a result or a clear error, and nothing else."""

import gzip
import io
import json
import os
import random
import tarfile
import zipfile

import pytest

from interplay.reading import to_json
from interplay.text.sentences import document_sentences

ROUNDS = int(os.environ.get("INTERPLAY_FUZZ_ROUNDS", "100"))
PIECES = [
    *(bytes([byte]) for byte in b"\n\r\t \0\xff\xc3<>&\"'{}[],;:|@\\$%-.09"),
    *(b"\n\n", b"<!--", b"]]>", b"&x;", b"null", b"[]", b"{}", b"\\ud800", b"-1", b"1e999", b"9" * 5000, "²".encode()),
]
SAMPLES = [
    "bioc_json/BC5CDR-example.json",
    "bioc_json/pubtator3_37026113.json",
    "jats/PMC3847091.nxml",
    "openfda_json/otc_labels.json",
    "pubmed_xml/efetch_book_genereviews.xml",
    "pubtator/pubtator3_37026113.pubtator",
    "spl/cough.xml",
]


def damaged(content, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content) + 1)
        end = at + chance.choice([0, 1, 1, 5, 40])
        elsewhere = chance.randrange(len(content) + 1)
        insert = chance.choice([b"", chance.choice(PIECES), chance.randbytes(1), content[elsewhere : elsewhere + 30]])
        content = content[:at] + insert + (b"" if chance.random() < 0.05 else content[end:])
    return content


def with_wrong_value(value, chance):
    """The JSON with one value, at any depth, of another type."""
    if isinstance(value, dict | list) and value and chance.random() < 0.9:
        changed = value.copy()
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        changed[key] = with_wrong_value(value[key], chance)
        return changed
    return chance.choice([None, True, -1, 10**30, 1.5, "", " ", "x", [], [[]], [""], {}, {"x": {}}])


def check(outcome):
    assert outcome.documents or outcome.skipped or outcome.notices or outcome.error
    assert outcome.error is None or outcome.error.startswith("input")
    for document in outcome.documents:
        assert document.text.startswith(document.title)
        assert all(0 <= section.start <= section.end <= len(document.text) for section in document.sections)
        assert all(document.text[m.start : m.end] == m.text for m in document.mentions if m.span)
        assert all(start < end for _, (start, end) in document_sentences(document))
        json.dumps(to_json(document), ensure_ascii=False).encode()


def fuzz(outcome_of, content):
    chance = random.Random(0)
    for _ in range(ROUNDS):
        check(outcome_of(damaged(content, chance)))


def test_text_formats(outcome_of, export):
    fuzz(outcome_of, export.encode())


def test_plain_text_and_utf_16(outcome_of, papers_as):
    fuzz(outcome_of, b"Results\n\nRas binds Raf in a Ras-\ndependent way.\n- an item\n\nReferences\n1. Roe. 2001.")
    fuzz(outcome_of, papers_as["ris"].encode("utf-16"))


def test_binary_formats(outcome_of, papers_as, make_pdf, make_workbook):
    content = papers_as["ris"].encode()
    with zipfile.ZipFile(zipped := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("a.ris"), content, zipfile.ZIP_DEFLATED)
    tarred = tarfile.TarInfo("é.ris")
    tarred.size = len(content)
    fuzz(outcome_of, zipped.getvalue())
    fuzz(outcome_of, tarred.tobuf() + content.ljust(2048, b"\0"))
    fuzz(outcome_of, gzip.compress(content, mtime=0))
    fuzz(outcome_of, make_workbook(papers=[["title", "abstract"], ["One", "Ras binds Raf."]]))
    fuzz(
        outcome_of,
        make_pdf([(50, 700, 18, "A long title"), (50, 600, 10, "Ras bi-"), (50, 588, 10, "nds Raf, a kinase.")]),
    )


@pytest.mark.parametrize("name", SAMPLES)
def test_real_files(outcome_of, shared, name):
    content = (shared / "formats" / name).read_bytes()
    fuzz(outcome_of, content)
    if name.endswith(".json"):
        chance = random.Random(0)
        for value in (json.loads(content), to_json(outcome_of(content).documents[0])):
            for _ in range(ROUNDS):
                check(outcome_of(json.dumps(with_wrong_value(value, chance))))
