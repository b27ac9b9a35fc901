"""A link as its maker and a friend see it, and the calls to a table that has been opened."""

from functools import partial

from ladder.invitations.links import LinkView
from ladder.notices import Notice
from tgbot.delivery.screens import Button, Screen
from tgbot.invitations.actions import AcceptLink, SetLinkLength, WithdrawLink
from tgbot.language import Language
from tgbot.language.text import bold, join, lines, paragraphs, plain
from tgbot.language.variants import variant_name
from tgbot.offers.actions import RefuseRematches
from tgbot.offers.challenge_screen import length_buttons
from tgbot.routing.links import share_url
from tgbot.table.buttons.joining import SitAgain
from tgbot.wording.names import length_name


def own_link(link: LinkView, url: str, language: Language) -> Screen:
    say = language.say
    text = paragraphs(
        lines(bold("⚔️ " + say("Your challenge link")), _terms(link, language)),
        url,
        lines(
            say(
                "Send it to any friend. It works until {time}.",
                time=language.day_and_time(link.expires_at),
            ),
            say("Those who accept it sit at one table, and I tell you when it opens."),
        ),
    )
    words = plain(say("I challenge you to a game of Makaó!"))
    lengths = length_buttons(link.best_of, partial(SetLinkLength, link.token), language)
    send = Button(say("Send to a friend"), share_url(url, words), "primary")
    return Screen(text, [lengths, [send, Button(say("Cancel the link"), WithdrawLink(link.id))]])


def friends_link(link: LinkView, language: Language, *, is_open: bool = True) -> Screen:
    say = language.say
    title = say("{name} challenges you!", name=language.name(link.maker.name))
    accept = Button(say("Accept"), AcceptLink(link.token, link.best_of), "success")
    return Screen(lines(bold("⚔️ " + title), _terms(link, language)), [[accept] if is_open else []])


def link_accepted(notice: Notice, language: Language) -> Screen:
    name = language.name(notice.facts["name"])
    text = language.say("{name} has accepted your challenge link.", name=name)
    return Screen(join(" ", ["⚔️", text]), [[_join(notice, language)]])


def table_reopened(notice: Notice, language: Language) -> Screen:
    name = language.name(notice.facts["name"])
    text = language.say("{name} has opened your table again for another game.", name=name)
    never = Button(language.say("No more rematch offers"), RefuseRematches())
    return Screen(join(" ", ["🃏", text]), [[_join(notice, language)], [never]])


def _join(notice: Notice, language: Language) -> Button:
    return Button(language.say("Join"), SitAgain(notice.facts["match"]), "primary")


def _terms(link: LinkView, language: Language) -> str:
    length = length_name(link.best_of, language)
    return join(" · ", [variant_name(link.variant, language), length, language.say("Unrated")])
