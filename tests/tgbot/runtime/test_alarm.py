import asyncio
from datetime import UTC, datetime

from tgbot.runtime.alarm import SchedulerAlarm


async def test_an_alarm_that_is_stopped_twice_neither_fails_nor_rings():
    """A worker stops it when it loses its place, and again as it exits."""
    errors, rings, alarm = [], [], SchedulerAlarm()
    asyncio.get_running_loop().set_exception_handler(lambda _loop, error: errors.append(error))
    alarm.start(lambda: rings.append("rung"))
    alarm.stop()
    alarm.stop()
    alarm.set(datetime.now(UTC), lambda: rings.append("rung"))
    for _ in range(5):
        await asyncio.sleep(0)
    assert (errors, rings) == ([], [])
