import json
import os
import subprocess
import sys

import pytest

# Refuses and records any connection or name look-up that is not for an allowed host, before a packet is sent.
_GUARD = """
import os, sys

def guard(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        target = arguments[1] if event in ("socket.connect", "socket.sendto") else arguments[:1]
        if isinstance(target, tuple) and target[0] not in {allowed!r}:
            with open({log!r}, "a") as log:
                print(event, target, file=log)
            raise ConnectionRefusedError(event)

sys.addaudithook(guard)
"""


@pytest.fixture(scope="session")
def start():
    """Starts the command as a process of its own."""

    def start(*arguments, **options):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        command = [sys.executable, "-m", "interplay", *map(str, arguments)]
        return subprocess.Popen(command, **{**streams, "encoding": "utf-8", **options})

    return start


@pytest.fixture(scope="session")
def network_guard(tmp_path_factory):
    """Gives a PYTHONPATH under which Python processes reach only the allowed hosts, and the log of other attempts."""

    def guard(*allowed):
        folder = tmp_path_factory.mktemp("guard")
        log = folder / "refused.log"
        log.touch()
        (folder / "sitecustomize.py").write_text(_GUARD.format(allowed=allowed, log=str(log)))
        return os.pathsep.join(filter(None, [str(folder), os.environ.get("PYTHONPATH")])), log

    return guard


@pytest.fixture(scope="session")
def papers(tmp_path_factory):
    """Enough papers that their rows overflow a pipe, so that a run whose output is not read cannot finish."""
    statements = ("Gefitinib inhibits EGFR.", "Ketoconazole inhibits CYP3A4.", "Trametinib inhibits MEK1.")
    path = tmp_path_factory.mktemp("papers") / "papers.jsonl"
    records = (
        {"pmid": str(1000 + n), "title": f"Study {n}.", "abstract": f"{statements[n % 2]} {statements[n % 3]}"}
        for n in range(300)
    )
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path
