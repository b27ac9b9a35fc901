"""An invitation as an inline message. Nothing is stored of it before its first tap."""

from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256

from sqlmodel import Session, col, select

from ladder import endings, groups
from ladder.endings import MatchEnded
from ladder.invitations import seating
from ladder.invitations.models import InvitedTable, OpenInvitation
from ladder.matches import lobby
from ladder.matches.models import IS_OPEN, Match, Refusal
from ladder.matches.views import MatchView
from ladder.posts import Post
from ladder.refusal import RefusedError
from ladder.storage.database import Transaction
from ladder.unreadable import each_readable

_TOKEN_DIGITS = 32


@dataclass(frozen=True, slots=True)
class MessageView:
    id: int
    post: Post
    variant: str
    language: str
    table: MatchView
    """The newest, whether or not it is over."""
    result: MatchEnded | None
    """Of the newest game that was dealt, if that is over."""


def meet(tx: Transaction, post: Post, variant: str, language: str) -> str:
    """Returns its token, which only somebody who can tap the message is ever given."""
    invitation = _find(tx.session, post) or tx.insert(
        OpenInvitation(token=_token(post), variant=variant, language=language)
    )
    if invitation.inline_id is None:
        invitation.inline_id = post.inline_id
        invitation.chat_id = groups.chat_known_as(tx.session, post.chat_id) or post.chat_id
    return invitation.token


def leave(tx: Transaction, post: Post, player_id: int) -> None:
    lobby.leave(tx, _match_id(tx.session, post), player_id)


def start(tx: Transaction, post: Post, player_id: int) -> None:
    lobby.start(tx, _match_id(tx.session, post), player_id)


def showing(session: Session, match_id: int) -> list[MessageView]:
    """The message that invited to that table. None does if it was a link."""
    invitation = seating.of_match(session, match_id)
    return _views(session, [invitation] if invitation else [])


def to_redraw(session: Session, on_screen: Collection[int]) -> list[MessageView]:
    """Those with an open table, and those whose messages may not show an ending yet."""
    has_open_table = select(InvitedTable.invitation_id).join(Match).where(IS_OPEN)
    ids = {*on_screen, *session.exec(has_open_table)}
    found = session.exec(select(OpenInvitation).where(col(OpenInvitation.id).in_(ids)))
    return _views(session, found.all())


def _token(post: Post) -> str:
    return sha256(str(post.inline_id).encode()).hexdigest()[:_TOKEN_DIGITS]


def _find(session: Session, post: Post) -> OpenInvitation | None:
    return session.exec(select(OpenInvitation).where(OpenInvitation.token == _token(post))).first()


def _match_id(session: Session, post: Post) -> int:
    invitation = _find(session, post)
    if match_id := invitation and seating.newest_match_id(session, invitation.id):
        return match_id
    raise RefusedError(Refusal.NOT_SEATED)


def _views(session: Session, invitations: Collection[OpenInvitation]) -> list[MessageView]:
    return [view for view in each_readable(session, _view, invitations) if view]


def _view(session: Session, invitation: OpenInvitation) -> MessageView | None:
    if not (invitation.inline_id and invitation.chat_id and invitation.language):
        return None
    if (table := seating.newest_table(session, invitation)) is None:
        return None
    dealt_id = seating.newest_match_id(session, invitation.id, dealt=True)
    is_playing = dealt_id == table.id and not table.is_over
    result = endings.ending_of(session, dealt_id) if dealt_id and not is_playing else None
    post = Post(invitation.chat_id, 0, inline_id=invitation.inline_id)
    return MessageView(invitation.id, post, invitation.variant, invitation.language, table, result)
