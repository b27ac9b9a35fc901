from core.cards import parse_cards
from core.game import new_game
from core.pending import SuitRequest
from core.rules import make_rules
from core.views import public_view
from tgbot.language import speak
from tgbot.rules.explain import rules_page
from tgbot.wording import situation


def showing(variant, top, pending=None):
    view = public_view(new_game(make_rules(variant), 2, "1"))
    return view._replace(pile=parse_cards(top), pending=pending)


def test_the_rules_name_the_cards_as_players_there_do():
    hungarian = rules_page(make_rules("hungarian"), speak("hu"))
    assert "🍃\xa0Zöld, ❤️\xa0Piros, 🌰\xa0Makk, 🔔\xa0Tök" in hungarian
    assert "W, D, K i A to walet, dama" in rules_page(make_rules("polish"), speak("pl"))


def test_a_request_names_a_hungarian_suit():
    assert "🌰\xa0Makk" in situation.situation(
        showing("hungarian", "OH", SuitRequest("A")), speak("hu")
    )


def test_a_picture_is_shared_by_the_languages_that_letter_the_card_alike():
    def key(top, code):
        return situation.picture(showing("plawno", top), speak(code)).key

    assert key("QS", "en") == key("QS", "hu") != key("QS", "pl")
    assert key("XR=JH", "en") != key("XR=JH", "pl")
    assert key("KS", "en") == key("KS", "pl")
