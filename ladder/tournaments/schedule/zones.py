"""Finds a time zone by its name or by its city."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from ladder.tournaments.schedule.vocabulary import plain

_LOCAL_NAMES = {
    name: zone
    for zone, names in {
        "Europe/Budapest": "budapeszt budapesta",
        "Europe/Warsaw": "warszawa varso varsovia",
        "Europe/Bucharest": "bucuresti bukarest bukareszt",
        "Europe/London": "londyn londra",
        "Asia/Jerusalem": "jeruzsalem jerozolima ierusalim",
        "America/New_York": "nowy_jork",
    }.items()
    for name in names.split()
}


def find_zone(text: str) -> ZoneInfo | None:
    """The zone for "Europe/Budapest", "new york" or "București", in any letter case."""
    name = _zone_names().get("_".join(plain(text).split()))
    return ZoneInfo(name) if name else None


@cache
def _zone_names() -> dict[str, str]:
    # "localtime" is whatever the host is set to.
    names = sorted(available_timezones() - {"localtime", "Factory"})
    # In "Etc/GMT+2" the sign is the opposite of what anyone who types "GMT+2" means.
    cities = {name.rpartition("/")[2].lower(): name for name in names if "Etc/" not in name}
    return cities | _LOCAL_NAMES | {name.lower(): name for name in names}
