import pytest

from ladder import groups, players


@pytest.fixture
def store(stage, league):
    """Seats the stage's users in the league, whose group becomes the stage's."""

    def meet(users):
        group = stage.group(users)
        league.now = stage.clock.now()
        league.group = league.write(groups.meet, group.id, "Card night", "en").id
        return group, [league.write(players.meet, players.Profile(u.id, u.name)).id for u in users]

    return meet
