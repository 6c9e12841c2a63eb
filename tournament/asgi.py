"""Django behind a few threads, and the live stream beside it."""

import os
import re
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tournament.settings")
_django: Any = get_wsgi_application()

from tournament.live.hub import Hub  # noqa: E402  These need Django set up.
from tournament.live.stream import Message, Receive, Send, stream  # noqa: E402

_LIVE = re.compile(r"/t/([-\w]+)/live/?", re.ASCII)
_pages: Any = WSGIMiddleware(_django, workers=8)
hub = Hub()


async def application(scope: Message, receive: Receive, send: Send) -> None:
    if scope["type"] == "http" and (live := _LIVE.fullmatch(scope["path"])):
        await stream(hub, live[1], scope, receive, send)
    else:
        await _pages(scope, receive, send)
