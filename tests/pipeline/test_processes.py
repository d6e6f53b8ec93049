"""What only a whole process shows: signals, closed pipes, full disks, and runs that share a database."""

import contextlib
import json
import os
import resource
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from interplay import Graph


def finish(process):
    out, err = process.communicate(timeout=120)
    assert "Traceback" not in err
    return process.returncode, out, err


def contents(db):
    graph = Graph(db)
    rows = sorted(json.dumps(stored.evidence.to_dict()) for stored in graph.evidence())
    return graph.summary(), graph.edges(min_documents=0), rows


@pytest.fixture(scope="module")
def uninterrupted(start, papers, tmp_path_factory):
    db = tmp_path_factory.mktemp("whole") / "graph.db"
    assert finish(start("extract", papers, "--db", db))[:2] == (0, "")
    assert Graph(db).summary()["documents"] == 300
    assert Graph(db).edges()
    return contents(db)


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGKILL, -signal.SIGKILL), (signal.SIGINT, 130)])
def test_a_stopped_run_resumes_to_the_same_database(start, papers, uninterrupted, tmp_path, stop, code):
    command = ("extract", papers, "--db", tmp_path / "graph.db", "--format", "jsonl")
    # A shell starts background jobs with Ctrl-C ignored, and the test runner may be one.
    process = start(*command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    process.stdout.readline()
    process.send_signal(stop)
    assert finish(process)[0] == code
    stored = Graph(tmp_path / "graph.db").summary()["documents"]
    assert 0 < stored < 300

    code, _, err = finish(start(*command))
    assert (code, f"{stored} already stored" in err) == (0, True)
    assert contents(tmp_path / "graph.db") == uninterrupted


def test_a_run_that_runs_out_of_room_says_so_and_resumes(start, papers, uninterrupted, tmp_path):
    db = tmp_path / "graph.db"
    room = (400_000, 400_000)
    code, _, err = finish(
        start("extract", papers, "--db", db, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, room))
    )
    assert (code, len(err.splitlines())) == (1, 1)
    assert str(db) in err
    assert 0 < Graph(db).summary()["documents"] < 300
    assert finish(start("extract", papers, "--db", db))[0] == 0
    assert contents(db) == uninterrupted


def test_two_runs_at_once_count_each_paper_once(start, papers, uninterrupted, tmp_path):
    runs = [start("extract", papers, "--db", tmp_path / "graph.db") for _ in range(2)]
    assert [finish(run)[0] for run in runs] == [0, 0]
    assert contents(tmp_path / "graph.db") == uninterrupted


def test_a_closed_pipe_ends_the_run_quietly(start, papers):
    with start("extract", papers, "--format", "jsonl") as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == ("", 141)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_output_to_a_full_disk_is_one_message(start, papers):
    with Path("/dev/full").open("w") as full:
        assert finish(start("read", papers, stdout=full)) == (1, None, "Error: No space left on device\n")


def test_extraction_opens_no_connection_and_writes_utf8_in_any_locale(start, network_guard, tmp_path):
    path, refused = network_guard()
    (tmp_path / "note.txt").write_text("In β cells, gefitinib inhibits EGFR.", encoding="utf-8")
    environment = {**os.environ, "PYTHONPATH": path, "PYTHONIOENCODING": "ascii"}
    command = ("extract", tmp_path / "note.txt", "--db", tmp_path / "graph.db", "--format", "tsv")
    code, out, _ = finish(start(*command, env=environment))
    assert (code, refused.read_text()) == (0, "")
    assert "In β cells" in out

    with socket.create_server(("127.0.0.1", 0)) as server:  # the guard does notice a connection
        probe = f"import socket; socket.create_connection({server.getsockname()})"
        subprocess.run([sys.executable, "-c", probe], env=environment, capture_output=True, check=False)
    assert "127.0.0.1" in refused.read_text()


def test_the_progress_bar_stays_out_of_redirected_rows(start, papers):
    terminal, child_side = os.openpty()
    process = start("read", papers, stderr=child_side, env={**os.environ, "TERM": "xterm"})
    os.close(child_side)
    out = process.communicate(timeout=60)[0]
    shown = b""
    with contextlib.suppress(OSError):  # how Linux signals the end of a terminal's output
        while more := os.read(terminal, 65536):
            shown += more
    os.close(terminal)
    assert len([json.loads(line) for line in out.splitlines()]) == 300
    assert b"papers.jsonl" in shown
    assert b"300 records read" in shown
