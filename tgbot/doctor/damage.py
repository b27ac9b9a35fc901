"""Reads all that a running bot would, to name the rows that it sets aside."""

from sqlmodel import select

from ladder import groups, notices
from ladder.groups import Group
from ladder.matches import reloading
from ladder.storage.database import Database
from ladder.tournaments import views
from ladder.tournaments.models import Series, SeriesState
from ladder.unreadable import Unreadable, each_readable, skipped
from tgbot.app import App
from tgbot.delivery.notices import draw_notice
from tgbot.runtime.settings import Settings


def unreadable_rows(settings: Settings, database: Database) -> list[Unreadable]:
    with database.read() as session:
        each_readable(session, groups.info, session.exec(select(Group.id)).all())
        reloading.views(session, reloading.open_ids(session))
        schedules = select(Series.id).where(Series.state == SeriesState.ACTIVE)
        each_readable(session, views.of_series, session.exec(schedules).all())
        each_readable(session, views.tournament, views.on_show(session))
        owed = notices.owed(session)
        if owed and settings.token:
            routes = App(settings, database).routes.notices
            each_readable(session, lambda _, notice: draw_notice(notice, routes), owed)
        return list(dict.fromkeys(skipped(session)))
