"""A tournament from its start on: the group's standings message, and the same for one player."""

from dataclasses import replace

from ladder.tournaments.formats.format import Standing
from ladder.tournaments.models import Phase
from ladder.tournaments.plan import System
from ladder.tournaments.views import TableView, TournamentView
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs
from tgbot.tournaments import bracket, wording
from tgbot.tournaments.actions import ShowTournament, SignUp, Withdraw
from tgbot.tournaments.announcement import withdraw_button
from tgbot.wording.names import place_sign

_ROWS_SHOWN = 16
_SEATS_SHOWN = 16
_PODIUM = 3


def standings(tournament: TournamentView, language: Language) -> Screen:
    screen = _screen(wording.heading(tournament.plan, language), tournament, None, language)
    buttons = [join_late_button(tournament.id, language)] if tournament.admits_late else []
    if tournament.phase is Phase.RUNNING:
        buttons.append(Button(language.say("My tournament"), ShowTournament(tournament.id)))
    return replace(screen, keyboard=[buttons])


def own_standings(tournament: TournamentView, player_id: int, language: Language) -> Screen:
    say, entrant = language.say, tournament.entrant(player_id)
    heading = wording.heading_in_private(tournament, language)
    screen = _screen(heading, tournament, entrant.seed if entrant else None, language)
    if tournament.phase is not Phase.RUNNING:
        return screen
    buttons = [Button(say("Refresh"), ShowTournament(tournament.id, in_place=True))]
    status = None
    if entrant is None:
        buttons += [join_late_button(tournament.id, language)] if tournament.admits_late else []
    elif entrant.withdrawn:
        status = say("You have left this tournament.")
    elif not any(row.out for row in tournament.standings if row.seed == entrant.seed):
        status = say("You are in. Your cards come here at the start of each round.")
        buttons.append(withdraw_button(tournament.id, language))
    return replace(screen, text=paragraphs(screen.text, status), keyboard=[buttons])


def confirm_withdrawal(tournament: TournamentView, language: Language) -> Screen:
    say = language.say
    warning = say("If you withdraw now you lose any game in hand, and cannot come back.")
    buttons = [
        Button(say("Keep playing"), ShowTournament(tournament.id, in_place=True)),
        Button(say("Yes, withdraw"), Withdraw(tournament.id, sure=True), "danger"),
    ]
    return Screen(paragraphs(wording.heading_in_private(tournament, language), warning), [buttons])


def join_late_button(tournament_id: int, language: Language) -> Button:
    return Button(language.say("Join the next round"), SignUp(tournament_id), "success")


def _screen(
    heading: str, tournament: TournamentView, own_seed: int | None, language: Language
) -> Screen:
    names, form = wording.entrant_names(tournament, language), tournament.plan.format
    state = _round if tournament.phase is Phase.RUNNING else _ending
    text = paragraphs(
        heading, state(tournament, names, language), _ranking(tournament, names, own_seed, language)
    )
    if form.knocks_out and (tournament.group is None or tournament.group.pictures):
        return Screen(text, picture=bracket.picture(tournament, language))
    return Screen(text)


def _ending(tournament: TournamentView, names: list[str], language: Language) -> str:
    if tournament.phase.is_called_off:
        return language.say(wording.CALLED_OFF[tournament.phase])
    if tournament.champion_seed is None:
        return language.say("Nobody stayed to the end, so there is no champion.")
    name = names[tournament.champion_seed - 1]
    return bold("👑 " + language.say("{name} is the champion!", name=name))


def _round(tournament: TournamentView, names: list[str], language: Language) -> str:
    tables = tournament.rounds[-1] if tournament.rounds else ()
    playing = sum(table.outcome is None for table in tables)
    number = max(1, len(tournament.rounds))
    status: list[str] = [
        bold(language.say("Round {n} of {rounds}", n=number, rounds=tournament.round_count))
    ]
    if playing:
        status.append(
            language.count("{n} table still playing", "{n} tables still playing", playing)
        )
    elif tables and number < tournament.round_count:
        status.append(language.say("the next one starts in a moment"))
    fits = sum(len(table.seats) for table in tables) <= _SEATS_SHOWN
    rows = [_table(tournament, table, names, language) for table in tables] if fits else []
    return lines(join(" · ", status), *rows)


def _table(
    tournament: TournamentView, table: TableView, names: list[str], language: Language
) -> str:
    outcome, form = table.outcome, tournament.plan.format
    if len(table.seats) == 1:
        return "💤 " + language.say("{name} has no game this round", name=names[table.seats[0] - 1])
    winners = (
        form.winners(outcome, tournament.round_count - len(tournament.rounds)) if outcome else ()
    )
    seats = (bold(names[s - 1]) if s in winners else names[s - 1] for s in table.seats)
    return join(" ", ["✓" if outcome else "▶️", join(" – ", seats)])


def _ranking(
    tournament: TournamentView, names: list[str], own_seed: int | None, language: Language
) -> str | None:
    system, is_over = tournament.plan.system, tournament.phase is Phase.FINISHED
    is_knockout = tournament.plan.format.knocks_out
    has_results = any(all(table.outcome for table in tables) for tables in tournament.rounds)
    if not has_results or (is_knockout and not tournament.champion_seed):
        return None
    rows: list[str] = []
    for place, standing in enumerate(tournament.standings, start=1):
        if place <= (_PODIUM if is_knockout else _ROWS_SHOWN) or standing.seed == own_seed:
            sign = place_sign(place) if is_over else f"{place}."
            row = f"{sign} {names[standing.seed - 1]}"
            if not is_knockout:
                row = f"{row} · {_score(standing, system, language)}"
            rows.append(bold(row) if standing.seed == own_seed else row)
    if len(rows) < len(names) and not is_knockout:
        rows.append(language.count("… of {n} player", "… of {n} players", len(names)))
    if system is System.SWISS:
        rows.append(italic(language.say("In brackets: Buchholz cut 1, the first tie-break.")))
    return lines(*rows)


def _score(standing: Standing, system: System, language: Language) -> str:
    points = language.count("{n} point", "{n} points", int(standing.points))
    if standing.out:
        return f"{points} · {language.say('withdrew')}"
    if system is System.SWISS:
        return f"{points} ({standing.tiebreaks[0]:g})".replace(".5)", "½)").replace("(0½", "(½")
    return points
