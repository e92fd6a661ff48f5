"""The product's settings, in a data folder that goes away afterwards."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

os.environ["FEEDLOOP_DATA_DIR"] = tempfile.mkdtemp(prefix="feedloop-test-")
atexit.register(shutil.rmtree, os.environ["FEEDLOOP_DATA_DIR"], ignore_errors=True)
# One compiled engine serves every site that the tests start.
os.environ["NUMBA_CACHE_DIR"] = str(Path(__file__).parents[1] / ".pytest_cache" / "compiled")

from feedloop_site.settings import *  # noqa: F403
from feedloop_site.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES

if DATABASES["default"]["ENGINE"].endswith("sqlite"):
    # A file, not memory: threads must meet the same locks as in production.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}

STATIC_ROOT.mkdir()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
