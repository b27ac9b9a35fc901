import pytest

from tgbot.sandbox import ApiError, User
from tgbot.sandbox.markup import parse_html


def parse(html):
    text, entities = parse_html(html, {7: User(7, "Anna")})
    return text, [(entity["type"], entity["offset"], entity["length"]) for entity in entities]


@pytest.mark.parametrize(
    ("html", "text", "entities"),
    [
        ("🃏<B>a<i>b</i></B>", "🃏ab", [("bold", 2, 2), ("italic", 3, 1)]),
        ("\n <u> a </u><s></s>", "a", [("underline", 0, 1)]),
        ("&#39;&#x1F0CF;&amp;lt; &nbsp; & >", "'🃏&lt; &nbsp; & >", []),
        (
            '<a href="tg://user?id=7">A</a><a href="tg://user?id=8">B</a>',
            "AB",
            [("text_mention", 0, 1)],
        ),
        (
            "<a href='https://t.me/x'>A</a><a href=\"javascript:x\">B</a>",
            "AB",
            [("text_link", 0, 1)],
        ),
        ("<blockquote expandable>q</blockquote>", "q", [("expandable_blockquote", 0, 1)]),
        ('<tg-time unix="5" format="wDT">t</tg-time>', "t", [("date_time", 0, 1)]),
    ],
)
def test_html_becomes_text_and_entities(html, text, entities):
    assert parse(html) == (text, entities)


@pytest.mark.parametrize(
    "html",
    [
        "1 < 2",
        "<b>open",
        "shut</b>",
        "<b><i>crossed</b></i>",
        "line<br>",
        "<span>x</span>",
        "&#xD800;",
        '<a href="x>y</a>',
        '<tg-time unix="1.5">t</tg-time>',
        '<tg-time unix="1" format="rT">t</tg-time>',
    ],
)
def test_bad_markup_is_refused(html):
    with pytest.raises(ApiError, match="can't parse entities"):
        parse(html)
