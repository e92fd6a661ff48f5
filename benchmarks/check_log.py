"""Time and peak memory of `feedloop check_log`, start-up included: python -m benchmarks.check_log"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.lessons.sources.bandit.logs import log_lines, random_impressions

MANAGE = Path(__file__).parents[1] / "manage.py"


def measure(path: Path, rows: int) -> str:
    started = time.perf_counter()
    command = [sys.executable, str(MANAGE), "check_log", str(path), "--format", "json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout and json.load(process.stdout)["rows"] == rows
        _pid, _status, usage = os.wait4(process.pid, 0)
    seconds, cpu = time.perf_counter() - started, usage.ru_utime + usage.ru_stime
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{rows:>9,} rows  {path.name:<10} {seconds:5.2f} s  {cpu:5.2f} s CPU  {megabytes:4.0f} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain, zipped = Path(folder, "log.csv"), Path(folder, "log.csv.gz")
        for rows in (10_000, 1_000_000):
            with plain.open("w") as one, gzip.open(zipped, "wt", compresslevel=3) as other:
                for line in log_lines(random_impressions(rows)):
                    one.write(line)
                    other.write(line)
            print(measure(plain, rows), measure(zipped, rows), sep="\n")


if __name__ == "__main__":
    main()
