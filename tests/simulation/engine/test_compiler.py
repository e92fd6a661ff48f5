import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

from simulation import engine
from tests.simulation.engine.runs import SMALL, request

ROOT = Path(engine.__file__).parents[2]


def python(script, *, cwd=ROOT, stdin="", **variables):
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "", "PYTHONPATH": ""} | variables
    command = [sys.executable, "-c", script]
    return subprocess.check_output(command, cwd=cwd, env=environment, input=stdin, text=True).strip()


def test_all_but_running_works_without_numba_and_django():
    script = """
import json, sys
from simulation.engine import *
data, tally = json.load(sys.stdin)
request = Request.from_data(data)
plan_chunks(request), tables(build_result(request, merge_tallies([tally])))
print(sorted({"numba", "django"} & set(sys.modules)))
"""
    asked = request(**SMALL)
    assert (
        python(script, stdin=json.dumps([asked.to_data(), engine.run_chunk(asked, engine.Chunk(0, 1))]))
        == "[]"
    )


def test_after_a_warm_up_a_new_process_compiles_nothing():
    engine.warm_up()
    script = """
from numba.core.event import install_recorder
from simulation.engine import *
with install_recorder("numba:compile") as compiles:
    run(Request.from_data({"policies": list(RULES), "worlds": 2, "slots": 3, "taste_drift": 0.1}))
print(len(compiles.buffer))
"""
    assert python(script) == "0"


def test_the_cache_lies_outside_the_source_and_notices_an_edit_in_another_file(tmp_path):
    source = shutil.copytree(
        ROOT / "simulation", tmp_path / "simulation", ignore=shutil.ignore_patterns("__pycache__")
    )
    script = """
from simulation.engine import Request, world
print(world.build_world(20260218, Request.from_data({}).settings).impressions.sum())
"""
    options = {"cwd": tmp_path, "NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    assert python(script, **options) == "3002"
    assert (len(list(tmp_path.glob("cache/*/*.nbc"))), list(source.rglob("*.nbc"))) == (1, [])
    streams = source / "engine" / "streams.py"
    streams.write_text(streams.read_text().replace("7919", "7"))
    assert python(script, **options) != "3002"
