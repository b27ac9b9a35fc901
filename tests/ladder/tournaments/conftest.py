import pytest

from tests.ladder.tournaments.director import Director


@pytest.fixture
def director(league):
    return Director(league)
