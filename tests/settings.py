"""The product's settings, on a data folder that lasts for one run."""

import atexit
import os
import shutil
import tempfile

os.environ["TOPDOG_DATA"] = tempfile.mkdtemp(prefix="topdog-test-")
os.environ["TOPDOG_LANGUAGE"] = "en"
atexit.register(shutil.rmtree, os.environ["TOPDOG_DATA"], ignore_errors=True)

from tournament.settings import *  # noqa: E402, F403
from tournament.settings import DATABASES  # noqa: E402

# The very file that a server on this folder opens, so that a test can prepare what its browser then sees.
if DATABASES["default"]["ENGINE"] == "django.db.backends.sqlite3":
    DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
