"""A Dask client's executor builds the same table as the default one."""

import pytest
from dask.distributed import Client, LocalCluster

from verify import build_table, check

N, T = (3, 5, 7), ("1/10", "1/4")


def contents(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {file.relative_to(directory): file.read_bytes() for file in files}


@pytest.mark.parametrize("processes", [False, True], ids=["threads", "processes"])
def test_a_dask_executor_builds_and_extends_a_table(tmp_path, processes):
    build_table(tmp_path / "plain", N, T)
    cluster = LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=processes,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        local_directory=str(tmp_path / "scratch"),
    )
    with cluster, Client(cluster) as client:
        executor = client.get_executor()
        build_table(tmp_path / "dask", N[:2], T, executor=executor)
        # The saved certificates now travel to the workers, on the executor that was left open.
        build_table(tmp_path / "dask", N, T, executor=executor)

    assert contents(tmp_path / "dask") == contents(tmp_path / "plain")
    report = check(tmp_path / "dask")
    assert (report.checked, report.rejected) == (6, ())
