"""The last page of the set-up: when it will be played, and all that `Save` will do."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from ladder.tournaments.drafts import DraftView
from ladder.tournaments.plan import Plan
from ladder.tournaments.schedule.recurrence import Once, Recurrence, free_starts, next_starts
from tgbot.delivery.screens import Button, Screen, rows_of
from tgbot.language import Language, phrase
from tgbot.language.text import join, lines, paragraphs
from tgbot.tournaments import wording
from tgbot.tournaments.actions import OnDraft, Save, TurnPage
from tgbot.tournaments.setup import league_preview
from tgbot.tournaments.setup.when import Page


@dataclass(frozen=True)
class SaveAndResume(OnDraft, code="tsr"):
    pass


def preview(
    draft: DraftView, rule: Recurrence, zone: ZoneInfo, now: datetime, language: Language
) -> Screen:
    say = language.say
    coming = free_starts(rule, zone, now, 3, draft.spent_starts)
    league = draft.plan.league
    if draft.last_day:
        coming = [at for at in coming if at.astimezone(zone).date() <= draft.last_day]
    saving = [Button(say("Save"), Save(draft.id), "success")]
    starts = [f"• {language.date_and_time(at, zone)}" for at in coming]
    if draft.is_paused:
        starts = [stays_paused(language)]
        saving.append(Button(say("Save and resume"), SaveAndResume(draft.id)))
    if league:
        (start,) = next_starts(rule, zone, now, 1)
        description = paragraphs(
            league_preview.description(draft.plan, start, zone, language),
            stays_paused(language) if draft.is_paused else None,
        )
    else:
        timetable = wording.schedule(rule, zone, draft.last_day, language)
        description = paragraphs(lines(timetable, *starts), _evenings(draft.plan, language))
    text = paragraphs(
        description,
        _cost_of_moving(draft, coming[0], language) if coming else None,
        _new_group_zone(draft, zone, language),
    )
    pages = [
        Button(label + " ›", TurnPage(draft.id, page))
        for label, page in (
            (say("Format"), Page.FORMAT),
            (say("Variant"), Page.VARIANT),
            (say("First day") if league else say("Day and time"), Page.DAYS),
            (say("Last day"), Page.LAST_DAY),
            (say("Time zone"), Page.ZONE),
            (say("Name"), Page.NAME),
        )
        if page is not Page.LAST_DAY or league or not isinstance(rule, Once)
    ]
    switches = league_preview.switches(draft, league, language) if league else []
    return Screen(text, [saving, *switches, *rows_of(pages, 2)])


def stays_paused(language: Language) -> str:
    return "⏸ " + language.say("This schedule is paused: nothing is played until it is resumed.")


def _evenings(plan: Plan, language: Language) -> str:
    if not plan.system.has_rounds:
        return "⏱ " + language.say(
            "New games are dealt for {time}. The last ones take up to {cap} more.",
            time=language.duration(plan.minutes * 60),
            cap=language.duration(plan.cap_minutes * 60),
        )
    evenings = [
        join(
            " · ",
            [
                "• " + language.count("{n} player", "{n} players", players),
                language.count("{n} round", "{n} rounds", plan.format.round_count(players)),
                wording.length_of(plan.longest_evening(players), language),
            ],
        )
        for players in (4, 8, min(16, plan.format.most_entrants))
    ]
    return lines("⏱ " + language.say("The evening takes at most:"), *evenings)


def _cost_of_moving(draft: DraftView, start: datetime, language: Language) -> str | None:
    if not draft.signed_up or start == draft.next_start:
        return None
    if draft.plan.league:
        moves = phrase("Saving moves the league. Those signed up ({n}) stay in and are told.")
        return "⚠️ " + language.say(moves, n=draft.signed_up)
    return "⚠️ " + language.say(
        "Saving moves the next tournament. Those signed up ({n}) stay in and are told, "
        "and must tap Ready before the new start.",
        n=draft.signed_up,
    )


def _new_group_zone(draft: DraftView, zone: ZoneInfo, language: Language) -> str | None:
    if not (draft.sets_group_zone and draft.group and draft.group.time_zone):
        return None
    return lines(
        language.say(
            "Saving also changes the group’s time zone: {old} → {new}.",
            old=language.city(draft.group.time_zone),
            new=language.city(zone.key),
        )
    )
