import json
import os
import signal
import time
from concurrent.futures import CancelledError, ThreadPoolExecutor
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from distributed import Client, LocalCluster

import ninefold
import ninefold.dask

COUNT, PART_SIZE = 1200, 20
JOB = {"seed": 3, "part_size": PART_SIZE, "level": "medium"}


@pytest.fixture
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        yield client


@pytest.fixture(scope="module")
def on_one_machine():
    return ninefold.generate_lines(COUNT, seed=3, level="medium")


def parts(folder):
    return sorted(Path(folder).glob("part-*"))


def wait_for_a_part(folder, job):
    while not parts(folder) and not job.done():
        time.sleep(0.002)


def assert_whole(folder, puzzles):
    table = pq.read_table(folder).to_pydict()
    assert table["number"] == list(range(COUNT))
    assert table["puzzle"] == puzzles
    assert table["solution"] == ninefold.solve_many(puzzles).solutions
    assert set(table["band"]) == {"Medium"}
    assert {path.name for path in Path(folder).glob("_*")} == {"_job.json", "_SUCCESS"}


def test_a_job_outlives_a_worker(client, tmp_path, on_one_machine):
    victim = min(client.run(os.getpid).values())
    with ThreadPoolExecutor() as pool:
        job = pool.submit(ninefold.dask.generate, tmp_path, COUNT, **JOB)
        wait_for_a_part(tmp_path, job)
        os.kill(victim, signal.SIGKILL)
        assert len(parts(tmp_path)) < COUNT // PART_SIZE, "the job ended before the worker did"
        job.result()
    assert_whole(tmp_path, on_one_machine)


def test_a_stopped_job_goes_on_where_it_was(client, tmp_path, on_one_machine):
    with ThreadPoolExecutor() as pool:
        job = pool.submit(ninefold.dask.generate, tmp_path, COUNT, **JOB)
        wait_for_a_part(tmp_path, job)
        client.restart()
        with pytest.raises(CancelledError):
            job.result()
    earlier = {path: path.stat().st_mtime_ns for path in parts(tmp_path)}
    assert 0 < len(earlier) < COUNT // PART_SIZE
    (tmp_path / "_unfinished-0").write_bytes(b"half a part")

    ninefold.dask.generate(tmp_path, COUNT, **JOB)

    assert_whole(tmp_path, on_one_machine)
    assert {path: path.stat().st_mtime_ns for path in earlier} == earlier


def test_parquet_rows_keep_their_order_and_columns(client, tmp_path, classics):
    puzzles = [*classics, None, "damaged"]
    table = pa.table({"id": range(len(puzzles)), "grid": puzzles, "status": ["theirs"] * len(puzzles)})
    pq.write_table(table, tmp_path / "in.parquet", row_group_size=7)

    ninefold.dask.grade(tmp_path / "in.parquet", tmp_path / "out", column="grid")

    graded = pq.read_table(tmp_path / "out").to_pydict()
    assert graded["id"] == list(range(len(puzzles)))
    assert graded["difficulty"] == [card.get("difficulty") for card in ninefold.grade_many(puzzles)]
    assert graded["status"] == ["unique"] * len(classics) + ["error"] * 2
    assert set(graded["input_status"]) == {"theirs"}


@pytest.mark.parametrize("part_bytes", [50, 82, 83, 1000])
def test_every_line_falls_in_exactly_one_part(tmp_path, classics, examples, part_bytes):
    [killer] = ninefold.read(examples / "killer.json")
    lines = [*classics[:9], json.dumps({"name": "k", "puzzle": killer.document}), "{damaged", classics[9]]
    (tmp_path / "in.jsonl").write_text("\n".join(lines))

    paths = ninefold.dask.solve(tmp_path / "in.jsonl", tmp_path / "out", part_bytes=part_bytes, format="jsonl")

    rows = [json.loads(line) for path in paths for line in Path(path).read_text().splitlines()]
    assert [row["solution"] for row in rows] == ninefold.solve_many(lines).solutions
    assert (rows[9]["name"], rows[10]["status"]) == ("k", "error")


def test_one_jobs_output_is_the_next_ones_input(tmp_path):
    ninefold.dask.generate(tmp_path / "made", 5, seed=1, part_size=2, format="jsonl", variant="killer", size=6)
    ninefold.dask.solve(tmp_path / "made", tmp_path / "solved")
    assert pq.read_table(tmp_path / "solved")["status"].to_pylist() == ["unique"] * 5


def test_a_folder_of_other_work_is_refused(tmp_path):
    ninefold.dask.generate(tmp_path / "made", 2, seed=1)
    with pytest.raises(ninefold.InvalidError, match="another seed"):
        ninefold.dask.generate(tmp_path / "made", 2, seed=2)
    with pytest.raises(ninefold.InvalidError, match="other files"):
        ninefold.dask.generate(tmp_path, 2, seed=1)


@pytest.mark.parametrize("format", ["parquet", "jsonl"])
def test_repeats_are_dropped_as_on_one_machine(client, tmp_path, tiny_space, format):
    def rows():
        paths = ninefold.dask.generate(tmp_path, 250, seed=1, part_size=40, format=format, spec=tiny_space)
        if format == "parquet":
            return pq.read_table(paths).to_pylist()
        return [json.loads(line) for path in paths for line in Path(path).read_text().splitlines()]

    first = rows()
    assert [row["puzzle"] for row in first] == ninefold.generate_lines(250, seed=1, spec=tiny_space)
    assert first[-1]["number"] > 250
    for path in parts(tmp_path)[1::3]:
        path.unlink()
    assert rows() == first


def test_a_space_that_runs_dry_fails_unless_repeats_may_stay(tmp_path, tiny_space):
    with pytest.raises(ninefold.OutOfReachError, match="no more different"):
        ninefold.dask.generate(tmp_path / "dry", 300, seed=1, grade=False, spec=tiny_space)
    assert not (tmp_path / "dry/_SUCCESS").exists()
    ninefold.dask.generate(tmp_path / "all", 300, seed=1, distinct=False, spec=tiny_space)
    assert pq.read_table(tmp_path / "all")["number"].to_pylist() == list(range(300))


@pytest.mark.parametrize("has_top_file", [False, True])
def test_a_partitioned_folder_is_read_whole(tmp_path, classics, has_top_file):
    table = pa.table({"level": [1, 1, 2, 2, 3], "puzzle": classics[:5]})
    pq.write_to_dataset(table[:4] if has_top_file else table, tmp_path, partition_cols=["level"])
    if has_top_file:
        pq.write_table(table[4:], tmp_path / "top.parquet")

    # The second run must not take the first one's parts for input.
    for _ in range(2):
        ninefold.dask.solve(tmp_path, tmp_path / "out")

    solved = pq.read_table(tmp_path / "out").to_pydict()
    assert (solved["puzzle"], solved["level"]) == (classics[:5], list("11223"))


@pytest.mark.parametrize("job", [ninefold.dask.solve, ninefold.dask.grade])
def test_tables_list_what_is_unread(tmp_path, classics, partly_read, job):
    (tmp_path / "in.jsonl").write_text(f"{classics[0]}\n{partly_read}")
    for as_read, status in (False, "unread"), (True, "multiple"):
        rows = pq.read_table(job(tmp_path / "in.jsonl", tmp_path / status, as_read=as_read)).to_pydict()
        assert (rows["status"], rows["unread"]) == (["unique", status], [None, ["a grey line"]])
