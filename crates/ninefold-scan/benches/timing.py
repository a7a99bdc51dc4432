"""CPU time and peak memory of `ninefold scan`, as a whole process, on the JPEGs under each folder."""

import argparse
import os
import statistics
import subprocess
from pathlib import Path


def cost(program: Path, image: Path) -> tuple[float, float]:
    """CPU seconds, and MiB as Linux counts them."""
    command = [str(program), "scan", "--threads", "1", str(image)]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in (0, 1, 2):
        raise subprocess.CalledProcessError(child.returncode, command)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    print(f"{'':<12}{'images':>8}{'median s':>10}{'most s':>10}{'most MiB':>10}")
    for folder in arguments.folders:
        times, sizes = zip(*(cost(arguments.program, image) for image in folder.glob("*/*.jpg")), strict=True)
        print(
            f"{folder.name:<12}{len(times):>8}{statistics.median(times):>10.3f}{max(times):>10.3f}{max(sizes):>10.0f}"
        )


if __name__ == "__main__":
    main()
