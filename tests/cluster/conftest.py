import pytest

from tests.cluster.cluster import Cluster


@pytest.fixture(scope="module")
def shared_cluster(tmp_path_factory):
    with Cluster() as cluster:
        cluster.start(tmp_path_factory.mktemp("cluster"))
        yield cluster


@pytest.fixture
def cluster(shared_cluster):
    """In working order. No test may leave a traceback, a flood or an invite in its logs."""
    shared_cluster.revive()
    processes = [*shared_cluster.sites, shared_cluster.proxy]
    earlier = [len(process.log) for process in processes]
    yield shared_cluster
    logs = [process.log[start:] for process, start in zip(processes, earlier, strict=True)]
    print(*logs, sep="\n-----\n")
    for log in logs:
        assert "Traceback" not in log
        assert log.count("Redis") + log.count("processes") < 20
        assert not [secret for secret in shared_cluster.secrets if secret in log]
