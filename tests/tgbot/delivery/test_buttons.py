import pytest

from tgbot.delivery.buttons import decode, encode
from tgbot.table.buttons.actions import AskToResign, Configure, Pick


@pytest.mark.parametrize(
    ("action", "data"),
    [
        (Pick(12, 34, "XR=KH", 1, continues=False), "1|p|12|34|XR=KH|1|0"),
        (AskToResign(5, asking=False), "1|q|5|0"),
        (Configure(5, "rated", ""), "1|lc|5|rated|"),
    ],
)
def test_buttons_in_peoples_chats_keep_their_meaning(action, data):
    assert encode(action) == data
    assert decode(data) == action


@pytest.mark.parametrize(
    "data", ["", "1", "2|j|1", "1|j", "1|j|1|2", "1|j|x", "1|j|١", "1|j|9999999999", "1|o|\0"]
)
def test_what_we_would_not_have_written_is_no_action(data):
    assert decode(data) is None


def test_an_action_too_long_for_telegram_is_an_error():
    with pytest.raises(ValueError, match="does not fit"):
        encode(Configure(1, "x" * 60, ""))
