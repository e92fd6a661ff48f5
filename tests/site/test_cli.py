import os
import subprocess

import pytest

from feedloop_site.cli import WITHOUT_APPS
from tests.servers import Site

pytestmark = pytest.mark.embedded_pass


@pytest.mark.parametrize("name", WITHOUT_APPS)
def test_a_command_that_needs_no_database_starts_without_the_apps(name):
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([*Site.program, name, "--help"], env=environment, capture_output=True, text=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.stdout.startswith(f"usage: manage.py {name}")
    assert imported & {"django.conf", "django.contrib.admin.sites", "celery", "redis"} == {"django.conf"}
