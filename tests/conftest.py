import pytest
from django.core.cache import cache
from django.test import Client
from django.utils import translation
from hypothesis import settings

from tests.programs import Server

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_process():
    """A request leaves its language, and its wrong guesses, behind."""
    yield
    translation.deactivate()
    cache.clear()


@pytest.fixture
def organiser(db, django_user_model):
    """A client that is signed in as the laptop's organiser."""
    client = Client()
    user = django_user_model.objects.create_superuser("organiser")
    client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    return client


@pytest.fixture(scope="module")
def _running_server(django_db_setup):
    with Server() as running:
        yield running


@pytest.fixture
def server(_running_server, transactional_db):
    """A real server on the tests' database."""
    return _running_server
