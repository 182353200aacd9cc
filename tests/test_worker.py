import os
from functools import partial

import pytest

from pdevdb import Study, resources
from pdevdb.worker import Worker


def test_the_job_runs_in_another_process_while_this_one_works():
    done = []
    with Worker(os.getpid) as worker:
        assert worker.run(os.getpid, meanwhile=lambda: done.append("here")) != os.getpid()
    assert done == ["here"]


def test_a_worker_that_has_ended_leaves_the_job_to_this_process():
    with Worker(partial(os._exit, 1)) as worker:
        assert worker.run(os.getpid, meanwhile=list) == os.getpid()


def test_the_jobs_own_error_is_raised_here():
    with Worker(os.getpid) as worker, pytest.raises(ValueError, match="seven"):
        worker.run(partial(int, "seven"), meanwhile=list)


def test_the_results_are_the_same_with_and_without_a_worker(run):
    run("analyze", resources.SAMPLE, "--no-report", "--db", "with.duckdb")
    Study("without.duckdb").analyze(resources.SAMPLE, report=False)
    for table in ("pattern_distance", "coefficient", "diagnosis"):
        with_worker, without = (
            Study(f"{name}.duckdb").sql(f"FROM {table} ORDER BY ALL") for name in ("with", "without")
        )
        assert len(without)
        assert with_worker.equals(without)
    assert Study("with.duckdb").sql("FROM result WHERE stale").empty
