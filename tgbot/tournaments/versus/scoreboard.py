"""A match from its start on: the group's live message, the same for one player, and the result."""

from dataclasses import replace

from ladder.engagements import InTournament
from ladder.notices import Notice
from ladder.tournaments.arena.versus import views
from ladder.tournaments.arena.versus.models import Outcome
from ladder.tournaments.arena.versus.scoring import WALKOVER_EVERY
from ladder.tournaments.arena.versus.views import SideView, VersusView
from ladder.tournaments.arena.views import ArenaView
from ladder.tournaments.views import TournamentView
from tgbot.delivery.screens import Button, Screen
from tgbot.language import Language
from tgbot.language.text import bold, italic, join, lines, paragraphs, told_apart
from tgbot.tournaments import arena_standings, wording
from tgbot.tournaments.actions import ShowTournament
from tgbot.wording import versus

_ROWS_A_SIDE = 15


def standings(tournament: TournamentView, arena: ArenaView, language: Language) -> Screen:
    board = _board(tournament, arena, None, language)
    screen = Screen(paragraphs(wording.heading(tournament.plan, language), board))
    if tournament.phase.is_over:
        return screen
    how = italic(versus.rules(tournament.plan.minutes, language)) if arena.ends_at else None
    buttons = arena_standings.group_buttons(tournament.id, arena, language)
    return Screen(paragraphs(screen.text, how), buttons)


def own_standings(
    tournament: TournamentView,
    arena: ArenaView,
    player_id: int,
    language: Language,
    place: InTournament | None,
) -> Screen:
    entrant = tournament.entrant(player_id)
    board = _board(tournament, arena, entrant.seed if entrant else None, language)
    text = paragraphs(wording.full_heading(tournament, language), board)
    if tournament.phase.is_over:
        return Screen(text)
    how = versus.in_brief(language) if place else versus.rules(tournament.plan.minutes, language)
    own = arena_standings.own_part(tournament.id, arena, entrant, place, how, language)
    return replace(own, text=paragraphs(text, own.text))


def result_notice(notice: Notice, language: Language) -> Screen:
    match = views.from_result_facts(notice.facts)
    standings = Button(language.say("Standings"), ShowTournament(notice.facts["half"]))
    return Screen(result(match, language), [[standings]])


def _board(
    tournament: TournamentView, arena: ArenaView, own_seed: int | None, language: Language
) -> str:
    match = arena.versus
    assert match
    top = result(match, language) if match.outcome else _state(match, arena, language)
    marks = {
        each.seed: arena_standings.activity(each, arena)
        for each in (tournament.entrants if arena.ends_at else ())
    }
    own, rival = _side(match.own, marks, own_seed, language), _side(match.rival, {}, None, language)
    return paragraphs(top, own, rival)


def _state(match: VersusView, arena: ArenaView, language: Language) -> str:
    warnings = (
        "⚠️ "
        + language.count(
            "{group} is {n} player short. Each one missing gives away a point every {time}.",
            "{group} is {n} players short. Each one missing gives away a point every {time}.",
            side.missing,
            group=versus.group_title(side.title, language),
            time=language.duration(WALKOVER_EVERY.seconds),
        )
        for side in (match.own, match.rival)
        if side.missing and arena.ends_at and not arena.is_held
    )
    score = bold(versus.score(match.own, match.rival, language))
    return lines(score, arena_standings.state(arena, language), *warnings)


def result(match: VersusView, language: Language) -> str:
    say = language.say
    winner, loser = match.own, match.rival
    if match.outcome is Outcome.LOST:
        winner, loser = loser, winner
    verdict = "🏆 " + say("{name} wins!", name=versus.group_title(winner.title, language))
    conceded = say(
        "{group} called the match off, which loses it.",
        group=versus.group_title(loser.title, language),
    )
    return lines(
        bold("🤝 " + say("The match is level.") if match.outcome is Outcome.LEVEL else verdict),
        versus.score(match.own, match.rival, language),
        conceded if loser.has_conceded else None,
        versus.head_to_head(match.head_to_head, language),
    )


def _side(
    side: SideView, marks: dict[int, list[str]], own_seed: int | None, language: Language
) -> str:
    say, rows = language.say, list[str]()
    names = told_apart([language.name(player.name) for player in side.players])
    for index, (name, player) in enumerate(zip(names, side.players, strict=True)):
        is_own = own_seed is not None and player.seed == own_seed
        if index < _ROWS_A_SIDE or is_own:
            facts = [name, f"{player.wins}–{player.losses}"]
            facts += [say("friendlies")] if player.is_at_limit else []
            row = join(" ", [join(" · ", facts), *marks.get(player.seed or 0, ())])
            rows.append(bold(row) if is_own else row)
    if len(rows) < len(names):
        rows.append(language.count("… of {n} player", "… of {n} players", len(names)))
    if side.walkovers:
        rows.append(say("While the other side had too few in: +{n}", n=side.walkovers))
    return lines(bold(versus.group_title(side.title, language)), *rows)
