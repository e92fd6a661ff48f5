"""Feedloop as pip installs it, outside the checkout."""

import os
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
import requests
from packaging.requirements import Requirement

from tests.load import Class, Simulation
from tests.servers import ROOT, Site

pytestmark = pytest.mark.embedded_pass

PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
OFFLINE = ("--no-deps", "--no-index")
PACKAGES = ("feedloop_site", "lessons", "simulation")
# Without this capability, root too must respect a file's mode.
AS_ANY_USER = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


def build_wheel(source, folder):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--no-build-isolation", "-w", folder, source], check=True)
    (wheel,) = folder.iterdir()
    return wheel


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {entry.filename: entry.CRC for entry in archive.infolist()}


def link_dependencies(package, extras, target, seen):
    """Stands in for downloading them: only what the wheel declares, however indirectly, can be imported."""
    for requirement in map(Requirement, package.requires or []):
        needed = not requirement.marker or any(
            requirement.marker.evaluate({"extra": e}) for e in ("", *extras)
        )
        if needed and (key := (requirement.name, *requirement.extras)) not in seen:
            seen.add(key)
            dependency = metadata.distribution(requirement.name)
            for name in {file.parts[0] for file in dependency.files} - {"..", "__pycache__"}:
                if not (target / name).exists():
                    (target / name).symlink_to(dependency.locate_file(name))
            link_dependencies(dependency, requirement.extras, target, seen)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(ROOT, tmp_path_factory.mktemp("wheel"))


@pytest.fixture
def read_only_install(wheel, tmp_path):
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    subprocess.run([*PIP, "--python", home / "bin/python", "install", *OFFLINE, wheel], check=True)
    packages = Path(sysconfig.get_path("purelib", vars={"base": home}))
    (feedloop,) = metadata.distributions(path=[str(packages)])
    link_dependencies(feedloop, (), packages, set())
    subprocess.run(["chmod", "-R", "a-w", home], check=True)
    assert subprocess.run([*AS_ANY_USER, "touch", packages / "simulation/x"], capture_output=True).returncode
    yield home
    subprocess.run(["chmod", "-R", "u+w", home], check=True)


def test_the_wheel_holds_every_file_of_the_packages(wheel):
    files = [path for package in PACKAGES for path in (ROOT / package).rglob("*") if path.is_file()]
    expected = {str(path.relative_to(ROOT)) for path in files if "__pycache__" not in path.parts}
    assert {name for name in contents(wheel) if ".dist-info/" not in name} == expected


def test_a_git_url_gives_the_same_wheel(wheel, tmp_path):
    # A repository of the files as they are now, so that uncommitted work is tested too.
    git = [
        "git",
        "--git-dir",
        tmp_path / "repository",
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@localhost",
    ]
    subprocess.run([*git, "init", "--quiet", "--bare"], check=True)
    for command in (["add", "--all"], ["commit", "--quiet", "--message=test"]):
        subprocess.run([*git, "--work-tree", ROOT, *command], cwd=ROOT, check=True)
    from_git = build_wheel(f"git+{(tmp_path / 'repository').as_uri()}", tmp_path / "wheel")
    assert contents(from_git) == contents(wheel)


def test_a_read_only_install_runs_a_class_and_a_simulation(read_only_install):
    site = Site(PYTHONPATH="")
    site.program = (*AS_ANY_USER, read_only_install / "bin/feedloop")
    del site.environment["NUMBA_CACHE_DIR"], site.environment["DJANGO_SETTINGS_MODULE"]
    with site:
        site.add_teacher()
        run = Simulation(site, seed=7)
        with Class(site, pairs=1).tapping():
            paths = ["/", "/join/", "/lesson/", "/exercise/", "/lab/", "/sources/", "/admin/", "/api/schema/"]
            pages = [requests.get(site.url + path) for path in paths]
        assets = {asset for page in pages for asset in re.findall(r'"(/static/[^"#]+)', page.text)}
        assert {Path(asset).suffix for asset in assets} >= {".css", ".js", ".svg"}
        pages += [requests.get(site.url + asset) for asset in assets]
        assert [page.url for page in pages if page.status_code != 200] == []
        run.check_result()
        assert "Traceback" not in site.log
