"""The cards, suit signs and tokens as small files that a browser may keep for ever."""

import asyncio
import re
from functools import lru_cache

from aiohttp import web

from core.cards import FRENCH, HUNGARIAN, JOKERS, Deck
from tgbot.language import CODES, Language, speak
from tgbot.language.cards import rank_label
from tgbot.pictures import pending as tokens
from tgbot.pictures.board import REVISION, Face, Pack
from tgbot.pictures.canvas import to_webp
from tgbot.pictures.pieces import card_image, sign_image, token_image
from tgbot.wording.situation import face_of

_CARD_PIXELS, _SIGN_PIXELS, _TOKEN_PIXELS = 220, 96, 168
_QUALITY = 62
_LARGEST_TOKEN = 200
_DECKS = {deck.name: deck for deck in (FRENCH, HUNGARIAN)}
_PATH = re.compile(
    rf"art/{REVISION}/(?P<language>{'|'.join(CODES)})/(?P<pack>{'|'.join(_DECKS)})/(?P<name>.+)\.webp"
)

Piece = Face | tokens.Pending | str | None
"""A string is a suit, and None the back of a card."""


def art_folder(deck: Deck, language: Language) -> str:
    return f"art/{REVISION}/{language.of_cards.code}/{deck.name}/"


async def art_file(path: str) -> web.Response | None:
    found = _PATH.fullmatch(path)
    if not found:
        return None
    deck = _DECKS[found["pack"]]
    pieces = _pieces(deck, speak(found["language"]))
    if found["name"] not in pieces:
        return None
    key: tuple[Pack, Piece] = "hungarian" if deck is HUNGARIAN else "french", pieces[found["name"]]
    return web.Response(
        body=await asyncio.to_thread(_file, *key),
        content_type="image/webp",
        headers={"Cache-Control": "public, max-age=31536000, immutable"},
    )


@lru_cache
def _pieces(deck: Deck, language: Language) -> dict[str, Piece]:
    ranks = {rank: rank_label(rank, deck, language) for rank in deck.ranks}
    if deck is HUNGARIAN:
        cards = {card.code: Face(card.rank, card.suit, ranks[card.rank]) for card in deck.cards}
    else:
        cards = {card.code: face_of(card, deck, language) for card in deck.cards + JOKERS}
    counted = (tokens.Penalty, tokens.Skip, tokens.Deception)
    pending: list[tokens.Pending] = [
        *(kind(n) for kind in counted for n in range(1, _LARGEST_TOKEN + 1)),
        *(kind(suit) for kind in (tokens.SuitRequest, tokens.BarredSuit) for suit in deck.suits),
        *map(tokens.RankRequest, ranks.values()),
        tokens.PlainRequest(),
    ]
    return {
        "back": None,
        **cards,
        **{suit: suit for suit in deck.suits},
        **{tokens.pending_key(each): each for each in pending},
    }


# It has room for every piece, so that no run of requests can keep the bot drawing.
@lru_cache(maxsize=2048)
def _file(pack: Pack, piece: Piece) -> bytes:
    if piece is None or isinstance(piece, Face):
        image = card_image(pack, piece, _CARD_PIXELS).convert("RGB")
    elif isinstance(piece, str):
        image = sign_image(pack, piece, _SIGN_PIXELS)
    else:
        image = token_image(pack, piece, _TOKEN_PIXELS)
    return to_webp(image, quality=_QUALITY)
