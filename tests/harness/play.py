"""Playing as a person does: by the buttons that are on the screen."""

from random import Random

from sqlmodel import select

from core.record import read_record
from ladder import players
from ladder.matches import queries
from ladder.matches.loaded import LoadedMatch
from ladder.matches.lobby import configure
from ladder.matches.models import Seat
from tests.harness.sight import TOO_EARLY, has_button
from tests.harness.sight import is_on_turn as is_on_turn
from tests.harness.sight import lit as lit
from tests.harness.sight import next_tap as next_tap

_MOST_TAPS = 20_000


def panel_of(stage, user, group=None):
    """The user's hand: their ephemeral message in the group, or else the one in private."""
    here = [m for m in stage.seen(user, group) if m.receiver] if group else []
    panels = [m for m in (*stage.seen(user, user.private), *here) if has_button(m, "Resign")]
    return panels[-1] if panels else None


async def open_table(stage, users, group, variant="", *, thread=None):
    """`/play` by the first user, and `Join` by the others. Returns the lobby."""
    await stage.say(users[0], group, f"/play {variant}".strip(), thread=thread)
    lobby = await stage.until(lambda: stage.find(users[0], group, "Join"))
    for user in users[1:]:
        await stage.press(user, lobby, "Join")
    return lobby


async def deal(stage, users, group, variant="", *, private=False, thread=None, options=None):
    """A game in the group in which everyone has a panel. Returns the board."""
    lobby = await open_table(stage, users, group, variant, thread=thread)
    if options:
        match = match_of(stage, users[0])
        rules = match.rules.with_options(options)
        await stage.write(configure, match.id, match.host_id, rules=rules)
    await stage.press(users[0], lobby, "Start")
    board = await stage.until(lambda: stage.find(users[0], group, "My hand"))
    for user in users:
        if private:
            await stage.follow(user, board.button("Play in private").url)
        elif not any(message.receiver for message in stage.seen(user, group)):
            await open_hand(stage, user, group)
    await stage.until(lambda: all(panel_of(stage, user, group) for user in users))
    return board


async def open_hand(stage, user, group):
    press = await stage.press(user, stage.find(user, group, "My hand"), "My hand")
    if press.url:
        await stage.follow(user, press.url)
    return press


def mover(stage, users, group=None):
    return next((user for user in users if is_on_turn(panel_of(stage, user, group))), None)


async def tap_once(stage, users, group=None, rng=None):
    """One tap by whoever is on turn; if it is none of these users, a second passes."""
    if user := mover(stage, users, group):
        panel, presses = panel_of(stage, user, group), reversed(stage.telegram.presses.values())
        toast = next((press.text for press in presses if press.user is user), "")
        press = await stage.press(user, panel, next_tap(panel, rng or Random(0), toast))
        if stage.paced or any(words in press.text for words in TOO_EARLY):
            await stage.advance(1)
        return press
    await stage.advance(1)
    return None


async def play_out(stage, users, group=None, *, seed=0, until=None, each_tap=None):
    """Tap until the users have no open table left, or `until` says so."""
    rng = Random(seed)

    def is_over():
        return not mover(stage, users, group) and not any(match_of(stage, u) for u in users)

    for _ in range(_MOST_TAPS):
        if (until or is_over)():
            return
        await tap_once(stage, users, group, rng)
        if each_tap:
            each_tap()
    raise AssertionError("the game did not end")


def match_of(stage, user):
    """The user's newest open match, as the database has it."""

    def newest(session):
        player = players.find(session, user.id)
        seats = select(Seat.match_id).where(Seat.live)
        ids = session.exec(seats.where(Seat.player_id == player.id)).all() if player else []
        return queries.view(session, max(ids)) if ids else None

    return stage.read(newest)


def game_of(stage, match_id):
    return stage.read(lambda session: LoadedMatch.load(session, match_id).game)


async def arrange(stage, user, hands, pile, stock=""):
    """Put a set position on the user's table. Seat 0 is on turn."""
    match = match_of(stage, user)
    position = {"variant": match.rules.name, "options": dict(match.rules.options)}
    game = read_record(position | {"hands": hands, "pile": pile, "stock": stock}).start

    def put(tx):
        loaded = LoadedMatch.load(tx.session, match.id)
        loaded.replace_game(game)
        loaded.match.turn += 1
        loaded.start_turn(tx.now)
        loaded.save(tx)

    await stage.write(put)
    return match.id
