import pytest

from core.options import OPTIONS
from core.rules import make_rules
from core.variants import VARIANTS
from ladder import groups
from tests.harness import play
from tests.harness.sight import has_button
from tgbot.language import speak
from tgbot.rules import picker
from tgbot.table.buttons.actions import Configure


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_option_is_on_a_page_that_buttons_lead_to(variant):
    rules, reached, pages = make_rules(variant), set(), [0]
    for page in pages:
        screen = picker.option_picker(rules, page, speak("en"), lambda *kv: Configure(1, *kv))
        assert len(screen.keyboard) <= 8
        for action in (button.target for row in screen.keyboard for button in row):
            reached |= {action.key} & OPTIONS.keys()
            following = picker.page_after(action.key, action.value)
            pages += [] if following in pages else [following]
    assert reached == set(rules.options)


async def test_a_host_moves_a_power_and_is_told_of_the_swap(stage):
    anna, bela = stage.people(2)
    lobby = await play.open_table(stage, [anna, bela], stage.group([anna, bela]), "romanian")
    for label in ("Rules", "House rules", "Powers"):
        await stage.press(anna, lobby, label)
    assert (await stage.press(bela, lobby, "The game")).text == "Only the host can do that."
    await stage.press(anna, lobby, "Stop card: 4")

    press = await stage.press(anna, lobby, "7")

    assert press.text == "A card has only one power, so this changed too:\nSuit card: 4"
    assert has_button(lobby, "Stop card: 7")
    assert play.match_of(stage, anna).rules.house_rules == {"stop_card": "7", "suit_card": "4"}


async def test_a_groups_reverse_card_is_chosen_from_the_ranks_that_are_free(stage):
    (anna,) = stage.people(1)
    group = stage.group([anna])
    page = await stage.say(anna, group, "/settings")
    for label in ("Variant", "Polish", "House rules", "Powers", "Reverse card"):
        await stage.press(anna, page, label)
    assert [b.label for b in page.buttons[1:-1]] == ["5", "6", "7", "8", "9", "10"]

    for label in ("9", "The game", "Cards dealt", "7"):
        await stage.press(anna, page, label)

    chosen = stage.read(groups.info_at, group.id).rules.house_rules
    assert chosen == {"reverse_card": "9", "hand_size": 7}


@pytest.mark.parametrize(("command", "way_in"), [("/play", ["Rules"]), ("/settings", [])])
async def test_back_from_a_list_of_values_returns_to_its_page(stage, command, way_in):
    (anna,) = stage.people(1)
    group = stage.group([anna])
    page = await stage.say(anna, group, command)
    page = stage.find(anna, group, "Join") or page

    for label in (*way_in, "House rules", "Powers", "Reverse card", "Back"):
        await stage.press(anna, page, label)

    assert "House rules 2/3: Powers" in page.text
    assert page.text.endswith("Tap a rule to change it.")


@pytest.mark.parametrize(
    ("shortcut", "toast"),
    [
        ("harder", "Changed.\nAnswers: same rank or suit\n7s keep their suit: yes"),
        ("usual", "Changed."),
    ],
)
def test_a_shortcut_names_what_it_sets_on_any_page(shortcut, toast):
    before = make_rules("romanian", {"hand_size": 7})
    after = picker.chosen_rules(before, picker.SHORTCUT, shortcut)

    assert picker.what_changed(before, after, picker.SHORTCUT, speak("en")) == toast


def test_a_rule_is_not_named_after_the_7_once_another_card_changes_the_suit():
    rules = make_rules("romanian", {"stop_card": "7", "suit_card": "4", "sevens_own_suit": True})

    assert "• Suit card keeps its suit: yes" in picker.house_rules(rules, speak("en"))
