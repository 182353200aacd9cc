"""The file opens without pdevdb, in older clients, with every table and view giving the same number of rows."""

import os
import subprocess

import duckdb
import pytest

PYTHON = """
import duckdb, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
for name in sys.argv[2:]:
    print(len(connection.execute(f"FROM {name}").fetchall()))
"""
R = """
arguments <- commandArgs(trailingOnly = TRUE)
connection <- DBI::dbConnect(duckdb::duckdb(), arguments[1], read_only = TRUE)
for (name in arguments[-1]) cat(nrow(DBI::dbGetQuery(connection, paste("FROM", name))), "\\n")
"""


def counted_by(command, script, path):
    with duckdb.connect(path, read_only=True) as connection:
        names = [name for (name,) in connection.execute("SHOW TABLES").fetchall()]
        here = [connection.execute(f"SELECT count(*) FROM {name}").fetchall()[0][0] for name in names]
    there = subprocess.check_output([command, "-", path, *names], input=script, text=True).split()
    return dict(zip(names, map(int, there), strict=True)), dict(zip(names, here, strict=True))


def test_duckdb_1_1_3(demo_file):
    python = os.environ.get("PDEVDB_OLD_DUCKDB_PYTHON")
    if not python:
        pytest.skip("needs PDEVDB_OLD_DUCKDB_PYTHON, the path of a Python with duckdb 1.1.3")
    there, here = counted_by(python, PYTHON, demo_file)
    assert there == here


def test_r(demo_file, rscript):
    there, here = counted_by(rscript, R, demo_file)
    assert there == here
