"""Reading and changing how a person wants to be told."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings

from icehouse.notices.models import Cause, Preferences, Way


def preferences_of(person_id: int) -> Preferences:
    return Preferences.objects.filter(pk=person_id).first() or Preferences(person_id=person_id)


def wants_mail(person_id: int) -> bool:
    return preferences_of(person_id).wants_any(Way.MAIL)


def set_language(person_id: int, language: str) -> None:
    """Notices follow the language in which their reader last used the site."""
    if language in dict(settings.LANGUAGES) and language != preferences_of(person_id).language:
        Preferences.objects.update_or_create(pk=person_id, defaults={"language": language})


def mute(person_id: int, way: Way) -> None:
    muted = {*preferences_of(person_id).muted, *(f"{way}:{cause}" for cause in Cause)}
    Preferences.objects.update_or_create(pk=person_id, defaults={"muted": sorted(muted)})


def end_of_quiet(preferences: Preferences, now: datetime) -> datetime | None:
    """If it is a person's quiet hours now, when they end."""
    start, end = preferences.quiet_from, preferences.quiet_until
    if start is None or end is None:
        return None
    local = now.astimezone(ZoneInfo(preferences.time_zone or settings.TIME_ZONE))
    time = local.time()
    if not (start <= time < end if start <= end else not end <= time < start):
        return None
    day = local.date() + timedelta(days=time >= end)
    return datetime.combine(day, end.replace(fold=local.fold), local.tzinfo)
