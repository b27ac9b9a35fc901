"""The last page of the set-up: when it will be played, and all that `Save` will do."""

from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from ladder.tournaments.drafts import DraftView
from ladder.tournaments.plan import Plan
from ladder.tournaments.schedule.recurrence import Recurrence, free_starts
from tgbot.delivery.screens import Button, Screen, rows_of
from tgbot.language import Language
from tgbot.language.text import join, lines, paragraphs
from tgbot.tournaments import wording
from tgbot.tournaments.actions import OnDraft, Save, TurnPage
from tgbot.tournaments.setup.when import Page


@dataclass(frozen=True)
class SaveAndResume(OnDraft, code="tsr"):
    pass


def preview(
    draft: DraftView, rule: Recurrence, zone: ZoneInfo, now: datetime, language: Language
) -> Screen:
    say = language.say
    coming = free_starts(rule, zone, now, 3, draft.spent_starts)
    saving = [Button(say("Save"), Save(draft.id), "success")]
    starts = [f"• {language.date_and_time(at, zone)}" for at in coming]
    if draft.is_paused:
        starts = [stays_paused(language)]
        saving.append(Button(say("Save and resume"), SaveAndResume(draft.id)))
    text = paragraphs(
        lines(wording.schedule(rule, zone, language), *starts),
        _evenings(draft.plan, language),
        _cost_of_moving(draft, coming[0], language) if coming else None,
        _new_group_zone(draft, zone, language),
    )
    pages = [
        Button(label + " ›", TurnPage(draft.id, page))
        for label, page in (
            (say("Format"), Page.FORMAT),
            (say("Variant"), Page.VARIANT),
            (say("Day and time"), Page.DAYS),
            (say("Time zone"), Page.ZONE),
            (say("Name"), Page.NAME),
        )
    ]
    return Screen(text, [saving, *rows_of(pages, 2)])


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
