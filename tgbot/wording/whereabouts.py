"""Each place that a player may be in, as plain text: its name, what comes next, the way out."""

from datetime import datetime

from ladder.engagements import AtTable, Entered, Fixture, InTournament, Seated
from ladder.offers.models import Purpose
from ladder.tournaments.plan import System
from ladder.tournaments.verdicts import Round, RoundVerdict
from ladder.whereabouts import InOffer, InQueue, Place, WayOut, way_out
from tgbot.language import Language, phrase
from tgbot.language.text import bold, lines, moment, tidy
from tgbot.language.variants import variant_name
from tgbot.wording import versus
from tgbot.wording.names import kind_name, tournament_title

ENTERED = {
    Entered.SIGNED_UP: phrase(
        "You are signed up. 10 minutes before the start I will ask if you are ready."
    ),
    Entered.ASKED_IF_READY: phrase("It is about to start! Only those who tap Ready will play."),
    Entered.READY: phrase("You are ready. Your cards will come here at the start."),
    Entered.PLAYING: phrase("Your game has been dealt."),
    Entered.BETWEEN_ROUNDS: phrase("Stay close: I deal again when every table has finished."),
    Entered.RESTING: phrase("You are in. Your cards come here when an opponent is free."),
    Entered.AWAITING_OPPONENT: phrase(
        "You are waiting for an opponent. I deal as soon as a new one is free."
    ),
    Entered.PAUSED: phrase("You are paused, and keep your points. Come back when you like."),
    Entered.NO_GAME_LEFT: phrase("You have no game left to play, so your result stands."),
    Entered.IN_LEAGUE: phrase("You have nothing more to play in this round."),
}
SIGNED_UP_FOR_LEAGUE = phrase("You are signed up. I will send you your fixture for each round.")
ALONE = phrase("Everyone else has paused. I deal as soon as somebody comes back or joins.")
WAYS_OUT = {
    WayOut.LEAVE_LOBBY: phrase("Leave"),
    WayOut.RESIGN: phrase("Resign"),
    WayOut.LEAVE_QUEUE: phrase("Leave the queue"),
    WayOut.DECLINE: phrase("Decline"),
    WayOut.TAKE_BACK: phrase("Take it back"),
    WayOut.WITHDRAW: phrase("Withdraw"),
}
_SEATED = {
    Seated.IN_LOBBY: phrase("You have a seat, and the game has not been dealt yet."),
    Seated.PLAYING: phrase("You are playing at this table."),
    Seated.GONE_OUT: phrase("You have gone out, and the others play on."),
    Seated.LEFT: phrase("You have left the table."),
}
_VERDICTS = {
    RoundVerdict.AWAITED: phrase("Your table is still playing."),
    RoundVerdict.WON: phrase("You win this round."),
    RoundVerdict.LOST: phrase("You lose this round."),
    RoundVerdict.THROUGH: phrase("You are through to the next round!"),
    RoundVerdict.KNOCKED_OUT: phrase("You are knocked out. Thanks for playing!"),
    RoundVerdict.NO_GAME: phrase("You have no game this round."),
}
_OFFERS = {
    Purpose.CHALLENGE: phrase("Duel"),
    Purpose.REMATCH: phrase("Rematch"),
    Purpose.QUEUE: phrase("Ranked match"),
    Purpose.NEXT_SEAT: phrase("Next game"),
    Purpose.FIXTURE: phrase("League fixture"),
}


def title(place: Place, language: Language) -> str:
    if isinstance(place, InQueue):
        return language.say("Ranked queue")
    if isinstance(place, InTournament):
        what = tournament_title(
            place.system, place.variant, language, place.name, is_league=place.is_league
        )
    else:
        kind = kind_name(place.kind) if isinstance(place, AtTable) else _OFFERS[place.purpose]
        what = f"{language.say(kind)} · {variant_name(place.variant, language)}"
    return " · ".join(filter(None, [what, tidy(place.group_title or "", 32)]))


def state(place: Place, language: Language) -> str:
    """What the player is doing there, or waits for."""
    say = language.say
    match place:
        case AtTable():
            return say(_SEATED[place.state])
        case InQueue(held_by=None):
            return say("I am looking for an opponent, and will ask you to tap Ready.")
        case InQueue():
            return say("You keep your place, but get no offer while you play elsewhere.")
        case InOffer(purpose=Purpose.NEXT_SEAT):
            return say("You get a seat when the game at the group’s table ends.")
        case InOffer(must_answer=True):
            return say("This offer waits for your answer.")
        case InOffer():
            return say("I deal as soon as everyone has agreed.")
    return _in_tournament(place, language)


def _in_tournament(place: InTournament, language: Language) -> str:
    say = language.say
    match place:
        case InTournament(state=Entered.SIGNED_UP, is_league=True):
            return say(SIGNED_UP_FOR_LEAGUE)
        case InTournament(fixture=Fixture(rival=rival, closes_at=closes_at)):
            return fixture_due(language.name(rival), closes_at, language)
        case InTournament(state=Entered.PLAYING) if way_out(place) is WayOut.PAUSE:
            return say("You are playing. Unless you pause, another game follows.")
        case InTournament(state=Entered.PAUSED):
            return paused(place.system, language, is_playing=place.match_id is not None)
        case InTournament(round=Round() as present):
            return _in_round(place, present, language)
        case InTournament(state=Entered.AWAITING_OPPONENT, place_in_line=int(number)):
            return versus.waiting_in_line(number, language)
    return say(ALONE if place.is_alone else ENTERED[place.state])


def paused(system: System, language: Language, *, is_playing: bool = False) -> str:
    text = language.say(versus.PAUSED if system is System.VERSUS else ENTERED[Entered.PAUSED])
    return f"{text} {language.say('Your game in hand goes on.')}" if is_playing else text


def _in_round(place: InTournament, present: Round, language: Language) -> str:
    say, verdict = language.say, _VERDICTS[present.verdict]
    if present.verdict is RoundVerdict.KNOCKED_OUT:
        return say(verdict)
    number = say("Round {n} of {rounds}", n=present.number, rounds=present.of)
    following = "" if present.verdict is RoundVerdict.AWAITED else say(ENTERED[place.state])
    return f"{number}: {say(verdict)} {following}".rstrip()


def fixture_due(rival: str, closes_at: datetime, language: Language) -> str:
    time = moment(closes_at, f"{language.date_and_time(closes_at)} UTC", "wDt")
    return language.say("Your opponent is {name}. Play by {time}.", name=rival, time=time)


def way_out_label(way: WayOut, language: Language) -> str:
    if way is WayOut.PAUSE:
        return language.say_as("an arena", "Pause")
    return language.say(WAYS_OUT[way])


def warning(place: Place, way: WayOut, language: Language) -> str:
    system = place.system if isinstance(place, InTournament) else None
    return lines(bold(title(place, language)), *cost(way, language, system))


def cost(way: WayOut, language: Language, system: System | None = None) -> list[str]:
    """What a player must agree to where `get_out` wants them to be sure."""
    say = language.say
    if way is WayOut.RESIGN:
        return [say("Resign? You take the last free place and cannot come back.")]
    if way is WayOut.WITHDRAW:
        return [
            say("If you withdraw now you lose any game in hand, and cannot come back."),
            say("Your wins and losses so far still count for your side.")
            if system is System.VERSUS
            else say(
                "You will be ranked last, with no title or medal, whatever you have won so far."
            ),
        ]
    return [say("If you decline, you may have to wait before your next ranked match.")]
