"""Input past the stated limits is refused, in a process with capped memory and processor time."""

import gzip
import io
import subprocess
import sys
import zipfile

import pytest

CAPPED_READER = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**29, 2**29))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from interplay.errors import InterplayError
from interplay.reading import read
try:
    print(sum(1 for _ in read(sys.argv[1], print)), "read")
except InterplayError as error:
    print(error)
"""
GOOD = "<PubmedArticle><MedlineCitation><PMID>7</PMID><ArticleTitle>{}</ArticleTitle></MedlineCitation></PubmedArticle>"


def pubmed(title, prologue=""):
    return f"{prologue}<PubmedArticleSet>{GOOD.format(title)}{GOOD.format('Sound.')}</PubmedArticleSet>".encode()


def nested_gzip(content, layers):
    for _ in range(layers):
        content = gzip.compress(content)
    return content


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's resource limits")
@pytest.mark.parametrize(
    ("make", "expected"),
    [
        (lambda: gzip.compress(b"Ras binds Raf. " * 2**20) * 200, ["unpacks to more than"]),
        (lambda: nested_gzip(b"Text.", 8), ["layers deep"]),
        (lambda: pubmed("a " * 11_000_000), ["20,000,000 characters", "1 read"]),
        (lambda: pubmed("<i/>" * 2_100_000), ["2,000,000 tags", "1 read"]),
        (lambda: pubmed("<i>" * 5000 + "</i>" * 5000), ["256 elements deep", "1 read"]),
        (lambda: b'{"text": ' + b"[" * 200_000, ["nested too deeply"]),
        (lambda: b'{"text": "' + b"a" * 23_000_000, ["20,000,000 characters"]),
        (lambda: b"7|t|" + b"a" * 23_000_000, ["a line of more than"]),
        (lambda: b"7|t|" + b"a" * 11_000_000 + b"\n8|t|Sound.", ["10,000,000 characters", "1 read"]),
        (lambda: b"a" * 3_000_000, ["no line or sentence end"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_refusal_within_a_cap(tmp_path, make, expected):
    (path := tmp_path / "input").write_bytes(make())
    run = subprocess.run([sys.executable, "-c", CAPPED_READER, path], capture_output=True, text=True, check=False)
    assert (run.returncode, run.stderr) == (0, "")
    assert [phrase for phrase in expected if phrase not in run.stdout] == []


@pytest.mark.parametrize("declaration", ['"inner"', 'SYSTEM "{uri}"'])
def test_no_entity_is_expanded_or_fetched(outcome_of, tmp_path, declaration):
    (secret := tmp_path / "secret").write_text("inner")
    prologue = f"<!DOCTYPE PubmedArticleSet [<!ENTITY mine {declaration.format(uri=secret.as_uri())}>]>"
    outcome = outcome_of(pubmed("&mine;", prologue))
    assert outcome.contents == [("PMID:7", "Sound.")]
    assert "entities are never expanded" in outcome.skipped[0].reason


def test_no_entity_is_expanded_in_a_workbook(outcome_of, make_workbook):
    book = zipfile.ZipFile(io.BytesIO(make_workbook(papers=[["title", "abstract"], ["One", "PLACE"]])))
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as changed:
        for name in book.namelist():
            part = book.read(name)
            if b"PLACE" in part:
                part = b'<!DOCTYPE x [<!ENTITY mine "inner">]>' + part.replace(b"PLACE", b"&mine;")
            changed.writestr(name, part)
    outcome = outcome_of(stream.getvalue())
    assert outcome.documents == []
    assert "damaged workbook" in outcome.error
