from core.rules import make_rules
from tgbot.language import speak
from tgbot.language.text import plain
from tgbot.rules.explain import rules_page, tips_page


def page_of(variant, code="en", **options):
    return plain(rules_page(make_rules(variant, options), speak(code)))


async def test_a_tap_on_the_tips_leaves_a_groups_page_in_its_language(stage):
    (anna,) = stage.people(1, language_code="pl")
    (guest,) = stage.people(1)
    group = stage.group([anna, guest])
    page = await stage.say(anna, group, "/rules")

    await stage.press(guest, page, "Porady")
    assert page.text == plain(tips_page(speak("pl")))
    await stage.press(guest, page, "Zasady")
    assert page.content.text == page_of("polish", "pl")


async def test_an_unknown_variant_is_named_as_such_and_the_known_ones_are_offered(stage):
    (anna,) = stage.people(1)
    page = await stage.say(anna, stage.group([anna]), "/rules nonsense")
    assert page.text.startswith("There is no such variant.")

    await stage.press(anna, page, "Pławno")
    assert page.content.text == page_of("plawno")


async def test_a_released_link_opens_its_rules_and_a_broken_one_says_so(stage):
    (anna,) = stage.people(1)
    page = await stage.say(anna, anna.private, "/start rules-hungarian_211011")
    assert page.content.text == page_of("hungarian", multi="sets", catch_penalty=1)

    page = await stage.say(anna, anna.private, "/start rules-hungarian_9")
    assert page.text.startswith("There is no such variant.")


async def test_a_released_button_still_turns_the_page(stage):
    (anna,) = stage.people(1)
    page = await stage.say(anna, anna.private, "/rules")
    await stage.answered(stage.telegram.send_data(anna, page, "1|x|hungarian_211011|0"))
    assert page.content.text == page_of("hungarian", multi="sets", catch_penalty=1)
