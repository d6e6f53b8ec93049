import gzip
import io
import json
import tarfile
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

from interplay.cli.main import main
from interplay.corpora import catalogue, fetching

SENTENCES = b"P00000012A0100 KRM1 binds.\n"
FILES = {
    "bc2/test/GENE.eval": b"",
    "bc2/train/GENE.eval": b"P00000012A0100|0 3|KRM1\n",
    "bc2/train/train.in": SENTENCES,
}
REAL_CORPORA = dict(catalogue.CORPORA)


def run(*arguments, **environment):
    return CliRunner().invoke(main, ["corpora", *map(str, arguments)], env={"INTERPLAY_CORPORA": None, **environment})


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    """A string as content makes a link."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


@pytest.fixture
def offer(monkeypatch):
    """Leaves one small corpus in the catalogue, whose makers are a loopback server that gives these answers in turn."""
    answers = []

    class Makers(BaseHTTPRequestHandler):
        def do_GET(self):
            status, body, lost = answers.pop(0)
            self.send_response(status)
            self.send_header("Content-Length", str(len(body) + lost))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    def offer(file, body, *, first=(), lost=0, name="bc2gm"):
        answers[:] = [*((status, b"", 0) for status in first), (200, body, lost)]
        downloads = (f"http://127.0.0.1:{server.server_port}/{file}",) if file else ()
        small = replace(REAL_CORPORA[name], downloads=downloads, sizes={"train": 1})
        monkeypatch.setattr(catalogue, "CORPORA", {name: small})

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Makers) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield offer
        server.shutdown()


def test_the_list_credits_every_corpus():
    rows = [json.loads(line) for line in run("--format", "jsonl").stdout.splitlines()]
    assert [row["name"] for row in rows] == list(catalogue.CORPORA)
    assert all(row["makers"] and row["licence"] for row in rows)
    assert "CC BY-NC 4.0" in run().stdout
    assert len(run("--format", "tsv").stdout.splitlines()) == len(rows) + 1


@pytest.mark.parametrize(
    ("file", "body"),
    [("a.zip", zipped(FILES)), ("a.tar.gz", tarred(FILES)), ("a.zip", zipped({"inner.tar.gz": tarred(FILES)}))],
    ids=["zip", "tar", "nested"],
)
def test_fetch_retries_unpacks_and_passes_the_check(offer, tmp_path, file, body):
    offer(file, body, first=[503])
    assert run("fetch", "--root", tmp_path).exit_code == 0
    assert run("check", INTERPLAY_CORPORA=str(tmp_path)).stdout == "bc2gm: train 1\n"
    assert catalogue.load("bc2gm", "train", tmp_path)[0].document.mentions[0].text == "KRM1"
    assert run("fetch", "--root", tmp_path).stdout == "bc2gm: nothing to fetch\n"
    assert [path.name for path in tmp_path.iterdir()] == ["entities"]


def test_fetch_packs_a_folder_and_ignores_links(offer, tmp_path):
    (tmp_path / "private.txt").write_text("Not part of any corpus.")
    files = {"r/standoff/train/9.txt": b"A title.\n", "r/standoff/train/9.ann": b"", "r/MUID-PMID-map.txt": b"9\t12\n"}
    offer("r.tar.gz", tarred({**files, "r/standoff/train/8.txt": str(tmp_path / "private.txt")}), name="jnlpba")
    assert run("fetch", "--root", tmp_path).exit_code == 0
    assert [item.document.id for item in catalogue.load("jnlpba", "train", tmp_path)] == ["PMID:12"]


def test_without_an_address_fetch_takes_a_download_and_replaces_nothing(offer, tmp_path):
    offer(None, b"")
    root = tmp_path / "corpora"
    refused = run("fetch", "bc2gm", "--root", root)
    assert (refused.exit_code, "--from FILE" in refused.stderr) == (1, True)
    mine = root / "entities/bc2gm/train/GENE.eval.gz"
    mine.parent.mkdir(parents=True)
    mine.write_bytes(gzip.compress(b"P00000012A0100|4 8|binds\n"))
    (tmp_path / "bc2.zip").write_bytes(zipped(FILES))
    assert run("fetch", "bc2gm", "--root", root, "--from", tmp_path / "bc2.zip").exit_code == 0
    assert catalogue.load("bc2gm", "train", root)[0].document.mentions[0].text == "binds"


@pytest.mark.parametrize(
    ("file", "body", "options", "message"),
    [
        ("a.zip", b"", {"first": [404]}, "HTTP status 404"),
        ("a.zip", zipped(FILES), {"lost": 9}, "the download failed"),
        ("a.zip", b"<html>Please log in</html>", {}, "cannot be unpacked"),
        ("a.zip", zipped({"other.txt": b""}), {}, "holds no train/train.in"),
        ("a.zip", zipped({**FILES, "bc2/train/train.in": SENTENCES * 2}), {}, "has 2 items, not 1"),
        ("a.zip", zipped({**FILES, "../escaped": b""}), {}, "outside its own folder"),
        ("a.tar.gz", tarred({**FILES, "../../../../escaped": b""}), {}, "outside its own folder"),
        ("a.zip", zipped({**FILES, "padding": bytes(20_000)}), {}, "unpacks to over"),
        ("a.zip", bytes(20_000), {}, "over the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_download_leaves_nothing(offer, monkeypatch, tmp_path, file, body, options, message):
    monkeypatch.setattr(fetching, "MAX_BYTES", 10_000)
    offer(file, body, **options)
    result = run("fetch", "--root", tmp_path)
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert message in result.stderr


def test_check_reports_every_missing_corpus(tmp_path):
    result = run("check", tmp_path, "craft", "genia")
    assert result.exit_code == 1
    assert [line.count("does not exist") for line in result.stderr.splitlines()] == [1, 1]
