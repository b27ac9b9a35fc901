"""What a typed line changes in a draft."""

from dataclasses import replace
from datetime import datetime

from ladder.storage.database import Transaction
from ladder.tournaments import drafts
from ladder.tournaments.drafts import DraftView
from ladder.tournaments.plan import LEAGUE_SYSTEMS, League, Plan, System
from ladder.tournaments.schedule.pace import split_interval, split_pace
from ladder.tournaments.schedule.problems import UnreadableScheduleError
from ladder.tournaments.schedule.timetable import Timetable, read_timetable
from ladder.tournaments.schedule.zones import split_zone
from tgbot.language import Language, phrase
from tgbot.tournaments import wording
from tgbot.tournaments.setup.naming import name_too_long, split_name, split_title
from tgbot.tournaments.setup.reading import lacks_time, reading_of, with_reply
from tgbot.tournaments.setup.request import league_words, read_request
from tgbot.wording.schedules import why_unreadable

LEAGUES_IN_GROUPS = phrase("A league is played in a group. Send the command there.")


def take_line(
    tx: Transaction, draft: DraftView, typed: str, language: Language
) -> tuple[DraftView, str | None]:
    """A schedule that cannot be read gets a remark, and leaves the earlier one in place."""
    line, name = split_name(typed)
    line, zone = split_zone(line)
    plan, round_days, problem = draft.plan, None, None
    title = None
    if name is None:  # first, since the name "Weekly Games Cup" holds no pace
        line, title, plan = split_title(line, plan, tx.now)
    try:
        line, round_days = split_pace(line)
    except UnreadableScheduleError as error:
        line, problem = line.replace(error.words, " "), why_unreadable(error, language)
    says_league, is_league = league_words(f"{title.split()[-1] if title else ''} {line}")
    is_league = is_league or bool(plan.league or round_days or problem)
    if is_league and name is None and title is None:
        line, title, plan = split_title(line, plan, tx.now, is_league=True)
    name = name or title
    remark = name_too_long(name, language)
    if name and not remark:
        plan = replace(plan, name=name)
    request = read_request(line, plan)
    try:
        timetable = read_timetable(
            request.schedule, tx.now, is_league=is_league, says_league=says_league
        )
    except UnreadableScheduleError as error:
        timetable, problem = Timetable("", is_league=is_league), why_unreadable(error, language)
    if timetable.is_league and draft.group is None:
        return drafts.update(tx, draft.id, zone=zone), language.say(LEAGUES_IN_GROUPS)
    if timetable.is_league:
        round_days = round_days or timetable.round_days or split_interval(title or "")[1]
        league = _league(plan, round_days, recurs=timetable.recurs)
        request = read_request(line, as_league(plan, league))
        if request.plan.system not in LEAGUE_SYSTEMS:
            request = replace(request, plan=as_league(request.plan, league), has_odd_arena=False)
            remark = language.say("A league is a round robin or a Swiss.")
    changed = replace(draft, zone=zone or draft.zone, plan=request.plan)
    schedule = with_reply(timetable.schedule, changed, tx.now)
    if unreadable := _problem_of(schedule, changed, tx.now, language):
        schedule, remark = "", unreadable
    elif request.has_odd_arena:
        remark = language.say(wording.ARENA_ON_OFFER)
    elif request.plan.rules.name != draft.plan.rules.name and draft.plan.rules.house_rules:
        remark = language.say("The earlier variant’s house rules no longer apply.")
    updated = drafts.update(
        tx, draft.id, plan=request.plan, zone=zone, schedule=schedule, ending=timetable.ending
    )
    return updated, problem or remark


def as_league(plan: Plan, league: League) -> Plan:
    system = plan.system if plan.system in LEAGUE_SYSTEMS else System.ROUND_ROBIN
    return replace(plan, system=system, league=league)


def _league(plan: Plan, round_days: int | None, *, recurs: bool) -> League:
    before = plan.league or League()
    return League(round_days or before.round_days, before.last_day, recurs or before.recurs)


def _problem_of(schedule: str, draft: DraftView, now: datetime, language: Language) -> str | None:
    reading = reading_of(schedule, draft, now)
    if isinstance(reading, UnreadableScheduleError) and not lacks_time(reading):
        return why_unreadable(reading, language)
    return None
