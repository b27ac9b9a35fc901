"""The one message at a season's close."""

from datetime import date
from functools import partial

from ladder.notices import Notice
from ladder.seasons.feats import FeatKind
from ladder.seasons.periods import Period
from tgbot.delivery.screens import Button, Picture, Screen
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, paragraphs, told_apart
from tgbot.pictures.podium import Podium, Step, draw_podium
from tgbot.routing.links import Links
from tgbot.seasons.actions import AnnounceSeasons
from tgbot.table.screens.board import points
from tgbot.wording.names import place_sign
from tgbot.wording.seasons import season_name
from tgbot.wording.sharing import share_titles_button


def closing_screen(links: Links, notice: Notice, language: Language) -> Screen:
    say, facts = language.say, notice.facts
    shown = told_apart([language.name(name) for name in facts["names"].values()])
    names = dict(zip(map(int, facts["names"]), shown, strict=True))
    period = Period.month_of(date.fromisoformat(facts["month"]))
    if "last_day" in facts:  # a notice that was stored by an earlier release has none
        period = Period(*(date.fromisoformat(facts[key]) for key in ("month", "last_day")))
    month = season_name(period, language)
    steps = [Step(rank, names[who], points(n, language)) for who, rank, n in facts["podium"]]
    turnout = [
        language.count("{n} game", "{n} games", facts["games"]),
        language.count("{n} player", "{n} players", facts["players"]),
    ]
    text = paragraphs(
        lines(bold("📅 " + say("The season is over: {month}", month=month)), join(" · ", turnout)),
        lines(*(f"{place_sign(step.rank)} {step.name} · {step.points}" for step in steps)),
        lines(
            *(
                _feat(FeatKind(kind), [names[each] for each in who], figures, language)
                for kind, who, figures in facts["feats"]
            )
        ),
        say(
            "A new season has begun. {command} shows the tables.",
            command=links.command("top", in_group=True) + " season",
        ),
    )
    podium = Podium(facts["title"], month, tuple(steps[:3]))
    picture = Picture(f"podium/{hash(podium)}", partial(draw_podium, podium))
    stop = Button("🔕 " + say("Stop these messages"), AnnounceSeasons(wanted=False))
    keyboard = [[share_titles_button(language)] if period.gives_title else [], [stop]]
    # A season ends at midnight.
    return Screen(text, keyboard, picture if facts["pictures"] else None, is_silent=True)


def _feat(kind: FeatKind, names: list[str], figures: list[int], language: Language) -> str:
    name, other, n = names[0], names[-1], figures[0]
    match kind:
        case FeatKind.ATTACK:
            return "💥 " + language.count(
                "Biggest attack: {name} → {victim}, {n} card",
                "Biggest attack: {name} → {victim}, {n} cards",
                n,
                name=name,
                victim=other,
            )
        case FeatKind.CATCHES:
            return "👀 " + language.say("Most missed calls caught: {name}, {n}", name=name, n=n)
        case FeatKind.STREAK:
            return "🔥 " + language.count(
                "Longest streak: {name}, {n} win", "Longest streak: {name}, {n} wins", n, name=name
            )
        case FeatKind.RIVALRY:
            score = f"{name} {n} : {figures[1]} {other}"
            return "⚔️ " + language.say("Closest rivalry: {score}", score=score)
