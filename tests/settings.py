"""The product's settings, on a data folder that lasts for one run."""

import atexit
import os
import shutil
import tempfile

os.environ["TOPDOG_DATA"] = tempfile.mkdtemp(prefix="topdog-test-")
atexit.register(shutil.rmtree, os.environ["TOPDOG_DATA"], ignore_errors=True)

from tournament.settings import *  # noqa: E402, F403
from tournament.settings import DATA, DATABASES  # noqa: E402

# A file, as in use: a database in memory locks differently between threads.
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
