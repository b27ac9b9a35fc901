from random import Random

import pytest
from sqlmodel import update

from core import apply, new_game, player_view, random_move
from core.cards import parse_cards
from core.coaching import Basic, topics
from core.computer import Level
from core.roles import PLAIN
from core.rules import make_rules
from core.variants import VARIANTS
from ladder import groups
from ladder.matches.models import Match, Seat
from ladder.play import leave
from ladder.practice import LESSON_SEEDS, lesson_rules
from tests.harness import play
from tests.harness.sight import has_button
from tgbot.language import speak
from tgbot.language.text import plain
from tgbot.rules.card_roles import card_line
from tgbot.wording.names import LEVEL_NAMES

SEVEN = "🎓 VII: The next player draws 2."
STOCK = "9L 10L OL AL UL 8H"


@pytest.fixture
async def anna(stage):
    return stage.people(1)[0]


def coached(stage, user):
    return [line for line in play.panel_of(stage, user).text.splitlines() if line.startswith("🎓")]


async def tap(stage, user, *labels):
    for label in labels:
        press = await stage.press(user, play.panel_of(stage, user), label)
    return press


async def win(stage, user):
    await play.arrange(stage, user, ["9B", "8H 10H"], "8B", STOCK)
    await tap(stage, user, "IX")
    return stage.last(user, user.private)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_lesson_starts_with_matching_alone_and_is_usually_short(variant):
    start, rng, lengths = new_game(lesson_rules(variant), 2, LESSON_SEEDS[variant]), Random(0), []
    assert (start.turn, [*topics(player_view(start, 0))]) == (0, [Basic.MATCH])
    for _ in range(21):
        game, turns = start, 0
        while not game.over:
            turns += game.turn == 0 and not game.state.drawn
            game = apply(game, game.turn, random_move(player_view(game, game.turn), rng))
        lengths.append(turns)
    assert 4 <= sorted(lengths)[10] <= 14


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_special_card_has_one_short_line(variant):
    table = make_rules(variant).table(2)
    said = [plain(card_line(c, table, speak("en"))) for c in table.pack if table.roles[c] != PLAIN]
    assert said
    assert [line for line in said if not line.endswith(".") or len(line) > 110] == []


def test_what_a_whole_rank_does_is_said_of_the_rank():
    table = make_rules("hungarian").table(2)
    assert [plain(card_line(card, table, speak("en"))) for card in parse_cards("UL UA")] == [
        "When you play Alsó: You choose the next rank.",
        "When you play Alsó🌰: If you choose, the next player draws 3. You choose the next rank.",
    ]


async def test_a_newcomers_first_game_is_a_guided_hand_against_easy(stage, anna):
    await stage.press(anna, await stage.say(anna, anna.private, "/start"), "Play the computer")

    assert play.match_of(stage, anna).seats[1].level is Level.EASY
    assert "Tap a card marked ▸" in coached(stage, anna)[1]
    await play.play_out(stage, [anna])
    assert "That was the lesson" in stage.last(anna, anna.private).text

    await stage.say(anna, anna.private, "/play")
    assert play.match_of(stage, anna).seats[1].level is Level.MEDIUM
    assert not has_button(play.panel_of(stage, anna), "Skip")


async def test_a_card_is_explained_once_when_it_first_fits_even_in_a_later_game(stage, anna):
    await stage.say(anna, anna.private, "/play")
    await play.arrange(stage, anna, ["9B 7L KL", "8H 10H"], "8B", STOCK)
    assert coached(stage, anna) == []
    await play.arrange(stage, anna, ["9B 7B KL", "8H 10H"], "8B", STOCK)
    await stage.restart()
    assert coached(stage, anna) == [SEVEN]

    await stage.press(anna, await win(stage, anna), "Rematch")
    await play.arrange(stage, anna, ["9B 7B KL", "8H 10H"], "8B", STOCK)
    assert coached(stage, anna) == []


async def test_the_computers_card_is_explained_when_it_lands(stage, anna):
    await stage.say(anna, anna.private, "/play")
    await play.arrange(stage, anna, ["9B 7H KL KH", "7B 10H 8A"], "8B", STOCK)
    await tap(stage, anna, "IX")
    await stage.advance(2)

    assert coached(stage, anna) == [SEVEN, "🎓 Answer with a card marked ▸ and you draw nothing."]


async def test_the_call_is_explained_before_it_is_needed_and_again_if_it_is_missed(stage, anna):
    await stage.say(anna, anna.private, "/play")
    await play.arrange(stage, anna, ["9B KL", "8H 10H"], "8B", STOCK)
    assert "Tap Makaó! before" in coached(stage, anna)[0]

    await tap(stage, anna, "IX")
    assert "tap Makaó! now" in coached(stage, anna)[0]
    await tap(stage, anna, "Makaó!")
    assert coached(stage, anna) == []


async def test_skipping_deals_an_ordinary_game_and_a_second_tap_does_nothing(stage, anna):
    lesson = await stage.say(anna, anna.private, "/play telaviv")
    skip = lesson.button("Skip")
    await stage.press(anna, lesson, skip)
    match = play.match_of(stage, anna)
    assert (match.seats[1].level, match.rules) == (Level.MEDIUM, make_rules("telaviv"))
    assert (match.is_lesson, coached(stage, anna)) == (False, [])

    again = stage.telegram.send_data(anna, play.panel_of(stage, anna), skip.data)
    assert (await stage.answered(again)).text == "This game is over."
    assert play.match_of(stage, anna).id == match.id


async def test_a_lesson_that_was_broken_off_comes_again_and_a_named_level_has_none(stage, anna):
    for command in ("/play", "/stop", "/play"):
        await stage.say(anna, anna.private, command)
    assert "Your first game" in coached(stage, anna)[0]

    (bela,) = stage.people(1)
    assert not has_button(await stage.say(bela, bela.private, "/play medium"), "Skip")


async def test_explanations_can_be_stopped_for_good(stage, anna):
    await stage.say(anna, anna.private, "/play")
    await stage.press(anna, await win(stage, anna), "Rematch")
    await play.arrange(stage, anna, ["OB UB AB 7B", "8H 10H"], "8B", STOCK)
    await tap(stage, anna, "Stop explaining")
    assert coached(stage, anna) == []

    await stage.press(anna, await win(stage, anna), "Rematch")
    await play.arrange(stage, anna, ["AB KL", "8H 10H"], "8B", STOCK)
    assert coached(stage, anna) == []


async def test_each_win_offers_the_next_step_up_to_people(stage, anna):
    await stage.say(anna, anna.private, "/play")
    for level in (Level.MEDIUM, Level.HARD):
        ending = await win(stage, anna)
        for _ in range(2):
            await stage.press(anna, ending, f"Try the {level} computer")
        assert play.match_of(stage, anna).seats[1].level is level

    await stage.press(anna, await win(stage, anna), "Play with people")
    assert has_button(stage.last(anna, anna.private), "Add me to a group")


async def test_a_private_panel_leads_to_the_rules_and_back(make_game):
    game = await make_game(private=True, options={"wild_overs": True})
    stage, anna = game.stage, game.users[0]
    await game.tap(anna, "Rules")
    page = stage.last(anna, anna.private)
    assert "Wild Felső: yes" in page.text

    await stage.press(anna, page, "Back to the game")
    assert "Your turn" in stage.last(anna, anna.private).text


@pytest.mark.parametrize(
    ("code", "variant"),
    [("pl-PL", "polish"), ("ro", "romanian"), ("hu", "hungarian"), ("de", "hungarian")],
)
async def test_a_new_players_and_a_new_groups_variant_follows_the_language(stage, code, variant):
    (anna,) = stage.people(1, language_code=code)
    group = stage.group([anna])
    await stage.say(anna, anna.private, "/play")
    await stage.say(anna, group, "/help")
    assert play.match_of(stage, anna).rules is make_rules(variant)

    info = stage.read(groups.info_at, group.id)
    changed = await stage.write(groups.update, info.id, language="en")
    assert info.rules is changed.rules is make_rules(variant)


async def test_a_players_last_choice_is_remembered_with_its_house_rules(stage, anna):
    await stage.say(anna, anna.private, "/play medium")
    await stage.press(anna, await win(stage, anna), "Change the game")
    lobby = stage.last(anna, anna.private)
    for label in ("Rules", "Polish", "House rules", "First card saves", "Start"):
        await stage.press(anna, lobby, label)
    chosen = make_rules("polish", {"first_card_saves": True})

    for command, rules in (("", chosen), ("standard", make_rules("standard")), ("polish", chosen)):
        await stage.say(anna, anna.private, "/stop")
        await stage.say(anna, anna.private, f"/play {command}".strip())
        assert play.match_of(stage, anna).rules is rules
    await stage.say(anna, anna.private, "/stop")
    assert "First card saves: yes" in (await stage.say(anna, anna.private, "/rules")).text
    assert has_button(await stage.say(anna, anna.private, "/ranked"), "✓ Polish")


async def test_a_rematch_of_the_lesson_is_played_by_the_variants_own_rules(stage, anna):
    await stage.say(anna, anna.private, "/play telaviv")
    await play.arrange(stage, anna, ["9H", "8C 10C"], "5H", "6C")
    await tap(stage, anna, "9")
    ending = stage.last(anna, anna.private)
    assert "🎓 Tap Makaó! before" in ending.text  # which the hand did not come to

    await stage.press(anna, ending, "Rematch")

    assert play.match_of(stage, anna).rules is make_rules("telaviv")


@pytest.mark.parametrize("way", ["stop", "resign", "time out"])
async def test_a_rematch_brings_back_a_lesson_that_was_broken_off(stage, anna, way):
    await stage.say(anna, anna.private, "/play telaviv")
    if way == "stop":
        await stage.say(anna, anna.private, "/stop")
    elif way == "resign":
        match = play.match_of(stage, anna)
        await stage.write(leave, match.id, match.host_id)
    ending = await stage.until(lambda: stage.find(anna, anna.private, "Rematch"), 7200, step=60)

    await stage.press(anna, ending, "Rematch")

    assert "Your first game" in coached(stage, anna)[0]
    assert play.match_of(stage, anna).rules is lesson_rules("telaviv")


async def test_the_lines_of_a_turn_that_timed_out_come_again(stage, anna):
    await stage.say(anna, anna.private, "/play")
    await play.arrange(stage, anna, ["9B 7B KL", "9H 10H"], "8B", STOCK)
    assert coached(stage, anna) == [SEVEN]

    await stage.advance(play.match_of(stage, anna).turn_seconds + 5)

    assert play.match_of(stage, anna).seats[0].timeouts == 1
    assert SEVEN in coached(stage, anna)


async def test_a_computer_that_forgot_its_call_can_be_caught_at_once(stage, anna, monkeypatch):
    monkeypatch.setattr("core.computer._EASY_FORGETS_TO_CALL", 1)
    await stage.say(anna, anna.private, "/play")
    await play.arrange(stage, anna, ["9B KL KH 8L", "10B 8H"], "8B", STOCK)
    await tap(stage, anna, "IX")
    await stage.until(lambda: any("to catch it" in line for line in coached(stage, anna)))

    assert "You caught" in (await tap(stage, anna, "Makaó!")).text


@pytest.mark.parametrize("way_on", ["skip", "rematch", "next", "command"])
async def test_a_language_chosen_during_the_lesson_brings_its_variant(stage, anna, way_on):
    say = speak("pl").say
    await stage.say(anna, anna.private, "/play")
    await stage.press(anna, await stage.say(anna, anna.private, "/language"), "Polski")
    panel = await stage.say(anna, anna.private, "/play")
    if way_on == "skip":
        await stage.press(anna, panel, say("Skip the lesson"))
    elif way_on == "command":
        question = await stage.say(anna, anna.private, "/play medium")
        await stage.press(anna, question, question.buttons[0])
    else:
        await play.arrange(stage, anna, ["9B", "8H 10H"], "8B", STOCK)
        await stage.press(anna, panel, "IX")
        stronger = say("Try the {level} computer", level=say(LEVEL_NAMES[Level.MEDIUM]))
        label = say("Rematch") if way_on == "rematch" else stronger
        await stage.press(anna, stage.last(anna, anna.private), label)

    assert play.match_of(stage, anna).rules is make_rules("polish")


async def test_the_welcome_offers_the_other_languages_and_the_lesson_follows(stage, anna):
    welcome = await stage.say(anna, anna.private, "/start")

    await stage.press(anna, welcome, "Polski")
    assert has_button(welcome, "English")
    await stage.press(anna, welcome, speak("pl").say("Play the computer"))

    match = play.match_of(stage, anna)
    assert (match.is_lesson, match.rules.name) == (True, "polish")


async def test_a_damaged_last_game_does_not_keep_its_player_from_the_next(stage, anna):
    await stage.say(anna, anna.private, "/play polish")
    await stage.say(anna, anna.private, "/stop")
    for damage in (update(Match).values(options="{"), update(Seat).values(coaching="[1]")):
        await stage.write(lambda tx, damage=damage: tx.session.execute(damage).close())

    await stage.say(anna, anna.private, "/play")

    assert play.match_of(stage, anna).rules is make_rules("hungarian")


@pytest.mark.parametrize("way_out", ["Skip the lesson", "/play polish"])
async def test_the_game_that_replaces_another_is_the_last_thing_in_the_chat(stage, anna, way_out):
    lesson = await stage.say(anna, anna.private, "/play")
    if way_out.startswith("/"):
        question = await stage.say(anna, anna.private, way_out)
        await stage.press(anna, question, question.buttons[0])
    else:
        await stage.press(anna, lesson, way_out)

    *_, ending, panel = stage.seen(anna, anna.private)
    assert "The game was stopped" in ending.text
    assert has_button(panel, "Resign")


async def test_a_language_chosen_after_the_lesson_brings_its_variant_but_overrules_no_choice(
    stage, anna
):
    await stage.say(anna, anna.private, "/play")
    await stage.say(anna, anna.private, "/stop")
    await stage.press(anna, await stage.say(anna, anna.private, "/language"), "Polski")

    for command, variant in (("", "polish"), (" hungarian", "hungarian"), ("", "hungarian")):
        await stage.say(anna, anna.private, "/play" + command)
        assert play.match_of(stage, anna).rules.name == variant
        await stage.say(anna, anna.private, "/stop")


async def test_a_lesson_shows_no_hash_of_its_set_deal_but_an_ordinary_game_does(stage, anna):
    await stage.say(anna, anna.private, "/play")
    assert "🔒" not in play.panel_of(stage, anna).text

    await tap(stage, anna, "Skip the lesson")
    assert "🔒" in play.panel_of(stage, anna).text
