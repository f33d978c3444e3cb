import pytest
from argon2 import PasswordHasher

from facedown.accounts import passwords
from tests.classroom.school import School
from tests.server.conftest import site as site


@pytest.fixture(autouse=True)
def _cheap_hashes(monkeypatch):
    monkeypatch.setattr(passwords, "HASHER", PasswordHasher(1, memory_cost=8, parallelism=1))


@pytest.fixture
def school(site):
    return School(site)


@pytest.fixture
def teacher(school):
    return school.teacher("Tess")


@pytest.fixture
def class_id(school, teacher):
    return school.new_class(teacher)
