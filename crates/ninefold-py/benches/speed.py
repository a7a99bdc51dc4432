"""Times the batch calls beside the command line, and a Dask job on more and more workers."""

import argparse
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from distributed import Client, LocalCluster

import ninefold
import ninefold.dask


def best_seconds(work: Callable[[], object], runs: int) -> float:
    def seconds() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return min(seconds() for _ in range(runs))


def batches(program: Path, file: Path) -> None:
    lines = [line for line in file.read_text().splitlines() if len(line) == 81 and not line.startswith("#")]
    grids = np.frombuffer("".join(lines).replace(".", "0").encode(), np.uint8).reshape(-1, 81) - ord("0")
    for threads in sorted({1, os.cpu_count() or 1}):
        arguments: list[str | Path] = [program, "solve", "--threads", str(threads), file]
        command = best_seconds(partial(subprocess.run, arguments, stdout=subprocess.DEVNULL, check=True), 15)
        print(f"{threads} threads: command line {command * 1000:.1f} ms")
        for name, puzzles in {"strings": lines, "uint8": grids, "int64": grids.astype(np.int64)}.items():
            seconds = best_seconds(partial(ninefold.solve_many, puzzles, threads=threads), 15)
            print(f"  {name:8}{seconds * 1000:6.1f} ms, {seconds / command:.2f} times the command line")


def cpu_seconds(client: Client) -> float:
    """Of the workers and of this process, which holds the scheduler."""
    return time.process_time() + float(sum(client.run(time.process_time).values()))


def scaling(count: int) -> None:
    for workers in range(1, (os.cpu_count() or 1) + 1):
        cluster = LocalCluster(
            n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        )
        with cluster, Client(cluster) as client, tempfile.TemporaryDirectory() as folder:
            ninefold.dask.generate(f"{folder}/warm", 2 * workers, seed=1, part_size=1)
            before = cpu_seconds(client)
            seconds = best_seconds(partial(ninefold.dask.generate, f"{folder}/job", count, seed=1, part_size=2500), 1)
            cpu = cpu_seconds(client) - before
            size = sum(path.stat().st_size for path in Path(folder, "job").iterdir()) / count
        print(f"{workers} workers: {count / seconds:,.0f} graded puzzles a second, {count / cpu:,.0f} a CPU second")
        print(f"  a billion would take {cpu / count * 1e9 / 3600:.0f} core-hours and {size:.0f} GB")


def traces(count: int) -> None:
    cluster = LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with cluster, Client(cluster) as client:
        for variant in ("classic", "killer"):
            with tempfile.TemporaryDirectory() as folder:
                ninefold.dask.generate(f"{folder}/made", count, seed=1, variant=variant, level="easy", grade=False)
                before = cpu_seconds(client)
                ninefold.dask.explain(f"{folder}/made", f"{folder}/traces")
                hours = (cpu_seconds(client) - before) / count * 1e6 / 3600
                size = sum(path.stat().st_size for path in Path(folder, "traces").iterdir()) / count / 1e3
            print(f"A million traces of an easy {variant} would take {hours:.1f} core-hours and {size:.1f} GB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="classics, one a line")
    parser.add_argument("--program", type=Path, default=Path("target/release/ninefold"))
    parser.add_argument("--count", type=int, default=40_000, help="puzzles in the Dask job")
    parser.add_argument("--traces", type=int, default=300, help="puzzles of each variant to explain")
    options = parser.parse_args()
    batches(options.program, options.file)
    scaling(options.count)
    traces(options.traces)
