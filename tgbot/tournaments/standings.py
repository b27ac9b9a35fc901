"""A tournament from its start on: the group's standings message, and the same for one player."""

from dataclasses import replace
from itertools import pairwise

from ladder.tournaments.formats.format import NoGame, Standing, Tiebreak
from ladder.tournaments.models import Phase
from ladder.tournaments.queries import TableView
from ladder.tournaments.views import TournamentView
from ladder.whereabouts import WayOut
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language, phrase
from tgbot.language.text import bold, italic, join, lines, paragraphs
from tgbot.tournaments import bracket, crowning, wording
from tgbot.tournaments.actions import ShowTournament, SignUp, Withdraw
from tgbot.tournaments.announcement import (
    next_time_buttons,
    next_tournament_buttons,
    refresh_button,
    withdraw_button,
)
from tgbot.wording.maintenance import ON_HOLD
from tgbot.wording.names import place_sign
from tgbot.wording.whereabouts import cost

ROWS_SHOWN = 16
_SEATS_SHOWN = 16
_PODIUM = 3
NO_GAME = {
    NoGame.BYE: phrase("{name} has a bye, which counts as a win"),
    NoGame.REST: phrase("{name} has no game this round"),
    NoGame.WALKOVER: phrase("{name} wins by walkover"),
}


def standings(tournament: TournamentView, language: Language) -> Screen:
    screen = _screen(wording.heading(tournament.plan, language), tournament, None, language)
    if tournament.phase is not Phase.RUNNING:
        return with_next_time(screen, tournament, language)
    buttons = [join_late_button(tournament.id, language)] if tournament.admits_late else []
    buttons.append(Button(language.say("My tournament"), ShowTournament(tournament.id)))
    return replace(screen, keyboard=[buttons])


def with_next_time(screen: Screen, tournament: TournamentView, language: Language) -> Screen:
    if not (tournament.phase is Phase.FINISHED and tournament.next_id and tournament.next_start):
        return screen
    start = wording.start(tournament.next_start, tournament.zone, language)
    following = join(" ", ["📅", language.say("Next: {start}", start=start)])
    buttons = next_time_buttons(tournament.next_id, tournament.series_id, language)
    return replace(screen, text=paragraphs(screen.text, following), keyboard=[buttons])


def own_standings(tournament: TournamentView, player_id: int, language: Language) -> Screen:
    say, entrant = language.say, tournament.entrant(player_id)
    heading = wording.full_heading(tournament, language)
    screen = _screen(heading, tournament, entrant.seed if entrant else None, language)
    if tournament.phase is not Phase.RUNNING:
        return replace(screen, keyboard=[next_tournament_buttons(tournament, language)])
    buttons = [refresh_button(tournament.id, language)]
    status = None
    if entrant is None:
        buttons += [join_late_button(tournament.id, language)] if tournament.admits_late else []
    elif entrant.withdrawn:
        status = say("You have left this tournament.")
    elif tournament.may_have_game_left(entrant.seed):
        status = (
            say("You are in. Your cards come here at the start of each round.")
            if len(tournament.rounds) < tournament.round_count
            else say("You are in. This is the last round.")
        )
        buttons.append(withdraw_button(tournament.id, language))
    else:
        status = say("You have no game left to play, so your result stands.")
    return replace(screen, text=paragraphs(screen.text, status), keyboard=[buttons])


def confirm_withdrawal(tournament: TournamentView, language: Language) -> Screen:
    say = language.say
    loss, rank = cost(WayOut.WITHDRAW, language, tournament.plan.system)
    warning = lines(loss, bold(rank))
    # Withdraw is always on the right, so a double tap on it keeps the player in.
    buttons = [
        Button(say("Yes, withdraw"), Withdraw(tournament.id, sure=True), "danger"),
        Button(say("Keep playing"), ShowTournament(tournament.id, in_place=True)),
    ]
    return Screen(paragraphs(wording.full_heading(tournament, language), warning), [buttons])


def join_late_button(tournament_id: int, language: Language) -> Button:
    return Button(language.say("Join the next round"), SignUp(tournament_id), "success")


def _screen(
    heading: str, tournament: TournamentView, own_seed: int | None, language: Language
) -> Screen:
    names, form = wording.entrant_names(tournament, language), tournament.plan.format
    state = _round if tournament.phase is Phase.RUNNING else ending
    text = paragraphs(
        heading, state(tournament, names, language), _ranking(tournament, names, own_seed, language)
    )
    if form.knocks_out and (tournament.group is None or tournament.group.pictures):
        return Screen(text, picture=bracket.picture(tournament, language))
    return Screen(text)


def ending(tournament: TournamentView, names: list[str], language: Language) -> str:
    if tournament.phase.is_called_off:
        return language.say(wording.CALLED_OFF[tournament.phase])
    if tournament.winner_seed is None:
        return language.say(wording.NO_CHAMPION)
    early_end = tournament.early_end
    return lines(
        crowning.winner(tournament, names, language),
        language.say(wording.EARLY_END[early_end]) if early_end else None,
    )


def _round(tournament: TournamentView, names: list[str], language: Language) -> str:
    tables = tournament.rounds[-1] if tournament.rounds else ()
    playing = sum(table.outcome is None for table in tables)
    number = max(1, len(tournament.rounds))
    status: list[str] = [
        bold(language.say("Round {n} of {rounds}", n=number, rounds=tournament.round_count))
    ]
    if tournament.is_held:
        status.append("⏸ " + language.say(ON_HOLD))
    elif playing:
        status.append(
            language.count("{n} table still playing", "{n} tables still playing", playing)
        )
    elif tables and number < tournament.round_count:
        status.append(language.say("the next one starts in a moment"))
    fits = sum(len(table.seats) for table in tables) <= _SEATS_SHOWN
    rows: list[str] = (
        [_table(tournament, table, names, language) for table in tables] if fits else []
    )
    if tournament.admits_late:
        rows.append(italic(language.say("Latecomers can still join, starting with no points.")))
    return lines(join(" · ", status), *rows)


def _table(
    tournament: TournamentView, table: TableView, names: list[str], language: Language
) -> str:
    outcome, form = table.outcome, tournament.plan.format
    if len(table.seats) == 1:
        (seed,) = table.seats
        why = form.why_alone(seed, tournament.starters, len(tournament.rounds))
        sign = "💤 " if why is NoGame.REST else "✓ "
        return sign + language.say(NO_GAME[why], name=names[seed - 1])
    winners = (
        form.winners(outcome, tournament.round_count - len(tournament.rounds)) if outcome else ()
    )
    seats = (bold(names[s - 1]) if s in winners else names[s - 1] for s in table.seats)
    row = join(" ", ["✓" if outcome else "▶️", join(" – ", seats)])
    if outcome is None or outcome.was_played:
        return row
    remark = language.say("walkover") if outcome.ranking else language.say("nobody played")
    return join(" · ", [row, language.say("void") if outcome.is_void else remark])


def _ranking(
    tournament: TournamentView, names: list[str], own_seed: int | None, language: Language
) -> str | None:
    knocks_out, is_crowned = tournament.plan.format.knocks_out, bool(tournament.winner_seed)
    has_results = any(all(table.outcome for table in tables) for tables in tournament.rounds)
    if not has_results or (knocks_out and not is_crowned):
        return None
    rows: list[str] = []
    for place, standing in enumerate(tournament.standings, start=1):
        if place <= (_PODIUM if knocks_out else ROWS_SHOWN) or standing.seed == own_seed:
            sign = place_sign(place) if is_crowned and not standing.withdrawn else f"{place}."
            parts = [
                f"{sign} {names[standing.seed - 1]}",
                None if knocks_out else _score(standing, language),
                language.say("withdrew") if standing.withdrawn else None,
            ]
            row = join(" · ", parts)
            rows.append(bold(row) if standing.seed == own_seed else row)
    if len(rows) < len(names) and not knocks_out:
        rows.append(language.count("… of {n} player", "… of {n} players", len(names)))
    if tournament.standings[0].buchholz_cut_1 is not None:
        rows.append(italic(language.say("In brackets: Buchholz cut 1, the first tie-break.")))
    return lines(*rows, *(tie_remarks(tournament, names, own_seed, language) if is_crowned else ()))


def tie_remarks(
    tournament: TournamentView, names: list[str], own_seed: int | None, language: Language
) -> list[str]:
    """What settled the ties for a medal, and the player's own, unless the brackets show it."""
    return [
        italic(
            language.say(
                "{name} ahead of {other}: {tiebreak}.",
                name=names[above.seed - 1],
                other=names[below.seed - 1],
                tiebreak=language.say(wording.TIEBREAKS[above.above_next_by]),
            )
        )
        for place, (above, below) in enumerate(pairwise(tournament.standings), start=1)
        if above.above_next_by in wording.TIEBREAKS
        and above.above_next_by is not Tiebreak.BUCHHOLZ_CUT_1
        and not above.withdrawn
        and (place <= _PODIUM or own_seed in (above.seed, below.seed))
    ]


def _score(standing: Standing, language: Language) -> str:
    points = language.count("{n} point", "{n} points", int(standing.points))
    if standing.withdrawn or standing.buchholz_cut_1 is None:
        return points
    return f"{points} ({standing.buchholz_cut_1:g})".replace(".5)", "½)").replace("(0½", "(½")
