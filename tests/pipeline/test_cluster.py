"""Extraction on a real Ray, started for these tests on loopback."""

import ipaddress
import os
import socket
import time
from contextlib import suppress
from importlib.util import find_spec

import pytest

from interplay.pipeline.cluster import connected

pytestmark = [
    pytest.mark.skipif(find_spec("ray") is None, reason="needs the ray extra"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning:ray"),
]


@pytest.fixture(scope="module")
def cluster(network_guard):
    path, refused = network_guard("127.0.0.1", "::1", "localhost", socket.gethostname())
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", path)
        with connected("local", workers=2):
            import ray

            yield ray.get_runtime_context().gcs_address, refused


def own_processes():
    import psutil  # Ray brings it along

    return psutil.Process(os.getpid()).children(recursive=True)


def kill_a_busy_worker(run):
    import psutil

    while run.poll() is None:
        for process in own_processes():
            with suppress(psutil.Error):
                if "ray::Map" in " ".join(process.cmdline()):
                    process.kill()
                    return True
        time.sleep(0.05)
    return False


def test_rows_equal_a_local_runs_though_a_worker_is_killed(cluster, start, papers, tmp_path):
    address, _ = cluster
    local = start("extract", papers, "--format", "jsonl").communicate(timeout=120)
    with (tmp_path / "rows.jsonl").open("w") as rows:
        run = start("extract", papers, "--format", "jsonl", "--ray", address, stdout=rows)
        assert kill_a_busy_worker(run)
        err = run.communicate(timeout=240)[1]
    assert run.returncode == 0, err
    assert (tmp_path / "rows.jsonl").read_text() == local[0] != ""
    assert local[1] in err


def test_a_private_ray_listens_on_loopback_and_contacts_no_other_host(cluster):
    import psutil

    hosts = set()
    for process in own_processes():
        with suppress(psutil.NoSuchProcess):
            hosts |= {link.laddr.ip for link in process.net_connections() if link.status == psutil.CONN_LISTEN}
    assert hosts
    assert all(ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback for host in hosts), hosts
    assert cluster[1].read_text() == ""
