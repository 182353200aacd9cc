import os
from functools import partial

import pytest

from pdevdb import Study, resources
from pdevdb.worker import Worker


def test_the_job_runs_in_another_process():
    with Worker() as worker:
        assert worker.run(os.getpid) != os.getpid()


def test_a_job_that_was_started_is_not_done_again(tmp_path):
    job = partial(os.mkdir, tmp_path / "only once")
    with Worker() as worker:
        worker.start(job)
        worker.run(job)
    assert (tmp_path / "only once").is_dir()


def test_a_worker_that_has_ended_leaves_the_job_to_this_process():
    with Worker() as worker:
        worker.start(partial(os._exit, 1))
        assert worker.run(os.getpid) == os.getpid()


def test_the_jobs_own_error_is_raised_here():
    with Worker() as worker, pytest.raises(ValueError, match="seven"):
        worker.run(partial(int, "seven"))


@pytest.mark.parametrize("has_aliases", [False, True], ids=["as first read", "changed later in the load"])
def test_the_results_are_the_same_with_and_without_a_worker(run, tmp_path, has_aliases):
    aliases = tmp_path / "aliases.csv"
    aliases.write_text("alias,label\ninstitution,human\n")
    paths = [resources.SAMPLE, *[aliases] * has_aliases]
    run("analyze", *paths, "--no-report", "--db", "with.duckdb")
    Study("without.duckdb").load(*paths)
    Study("without.duckdb").analyze(report=False)
    for table in ("pattern_distance", "coefficient", "diagnosis"):
        with_worker, without = (
            Study(f"{name}.duckdb").sql(f"FROM {table} ORDER BY ALL") for name in ("with", "without")
        )
        assert len(without)
        assert with_worker.equals(without)
    assert Study("with.duckdb").sql("FROM result WHERE stale").empty
