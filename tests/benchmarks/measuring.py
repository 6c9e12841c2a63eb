"""What the benchmarks share: a data folder that lasts for one run, a browser's worth of HTTP, and the report."""

import atexit
import http.client
import os
import platform
import re
import statistics
import time
from urllib.parse import urlencode, urlsplit

import django
import psutil

from tests.services import Postgres


def set_up():
    """On SQLite, or with --postgres among the arguments on a PostgreSQL of its own."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.db import connection

    from tournament import database

    if connection.vendor == "postgresql":
        postgres = Postgres(connection.settings_dict["PORT"], durable=True).__enter__()
        atexit.register(postgres.__exit__)
        postgres.create("topdog")
    database.migrate()
    machine = f"{platform.machine()}, {os.cpu_count()} cores, load {psutil.getloadavg()[0]:.1f}"
    print(f"Python {platform.python_version()}, {connection.display_name}, {machine}")


class Visitor:
    """One kept-alive connection, with cookies."""

    def __init__(self, server, *, signed_in=False):
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=120)
        self.cookies, self.used = {}, time.monotonic()
        if signed_in:
            self.get(urlsplit(server.link).path)
            self.get("/")

    def get(self, path):
        return self._send("GET", path, None, {})

    def post(self, path, **values):
        headers = {"X-CSRFToken": self.cookies["topdog_csrf"], "Content-Type": "application/x-www-form-urlencoded"}
        return self._send("POST", path, urlencode(values), headers | {"Accept": "application/json"})

    def _send(self, method, path, body, headers):
        if time.monotonic() - self.used > 4:  # The server lets go of a connection after 5 s of rest.
            self.connection.close()
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        self.connection.request(method, path, body, headers | {"Cookie": cookies})
        response = self.connection.getresponse()
        content, self.used = response.read(), time.monotonic()
        for cookie in response.headers.get_all("Set-Cookie") or []:
            self.cookies.update([re.match(r"([^=]+)=([^;]*)", cookie).groups()])
        assert response.status < 400, (path, response.status, content[:300])
        return content


def milliseconds(work, *arguments, **keywords):
    start = time.perf_counter()
    work(*arguments, **keywords)
    return (time.perf_counter() - start) * 1000


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 1e6


def report(what, times, goal=""):
    goal = goal and f"goal {goal}"
    print(f"{what:<52} median {statistics.median(times):7.1f} ms  most {max(times):7.1f} ms  n={len(times):<4} {goal}")
