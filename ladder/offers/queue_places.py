"""What becomes of the places in the ranked queue when the table offered to them closes."""

from datetime import timedelta

from ladder import engagements, notices
from ladder.clocks.countdown import Countdown
from ladder.offers.models import Outcome, Reply
from ladder.offers.views import OfferView
from ladder.players import Player
from ladder.ranked import conduct, queue, views
from ladder.ranked.models import NoticeKind, QueueEntry
from ladder.storage.database import Transaction

_WAIT_AFTER_BEING_STOOD_UP = timedelta(minutes=3)


def settle(tx: Transaction, offer: OfferView) -> None:
    """The absent leave the queue, unless another game kept them. The rest keep their places."""
    busy = engagements.busy(tx.session, offer.player_ids, tx.now)
    for party in offer.parties:
        player_id = party.person.id
        if (entry := tx.session.get(QueueEntry, player_id)) is None:
            continue
        entry.busy, has_declined = busy.get(player_id), party.reply is Reply.DECLINED
        is_absent = (party.reply is Reply.MISSED or not party.person.reachable) and not entry.busy
        if offer.outcome is Outcome.ACCEPTED:
            pass
        elif tx.session.get_one(Player, player_id).banned:
            notices.tell_player(tx, player_id, NoticeKind.BANNED)
        elif not (has_declined or is_absent):
            _put_back(tx, entry)
            continue
        elif entry.busy or offer.is_unrated_for(party):
            notices.tell_player(tx, player_id, NoticeKind.EXCUSED)
        else:
            offence = NoticeKind.DECLINED if has_declined else NoticeKind.MISSED
            conduct.penalise(tx, player_id, offence)
        tx.session.delete(entry)
    tx.changed(views.update_for(tx.session, offer.player_ids))
    if offer.outcome is not Outcome.ACCEPTED:
        queue.schedule_wave(tx, timedelta(0))


def _put_back(tx: Transaction, entry: QueueEntry) -> None:
    entry.offer, entry.was_stood_up = None, not entry.busy
    if entry.wait.left_at(tx.now) < _WAIT_AFTER_BEING_STOOD_UP:
        entry.wait = Countdown.running(_WAIT_AFTER_BEING_STOOD_UP, tx.now)
