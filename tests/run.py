"""What bin/test runs: the suite on SQLite, then on PostgreSQL and Redis if they are installed."""

import os
import shutil
import subprocess
import sys

from tests.servers import Postgres, Redis, postgres_bin


def run_suite(title, **stack):
    print(f"\n== {title} ==", flush=True)
    environment = {**os.environ, "DATABASE_URL": "", "REDIS_URL": "", **stack}
    return subprocess.run([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment).returncode


def main():
    failed = run_suite("SQLite and the embedded queue")
    if postgres_bin() and shutil.which("redis-server"):
        with Postgres() as database, Redis() as broker:
            return (
                run_suite("PostgreSQL and Redis", DATABASE_URL=database.url, REDIS_URL=broker.url) or failed
            )
    print("Left out: the run on PostgreSQL and Redis, which needs both initdb and redis-server.")
    return failed or "--no-skips" in sys.argv


if __name__ == "__main__":
    sys.exit(main())
