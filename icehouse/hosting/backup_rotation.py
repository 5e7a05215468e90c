"""Which automatic backups are kept. Days are those of UTC, and weeks begin on Monday."""

from collections.abc import Sequence
from datetime import date

from django.conf import settings

from icehouse.hosting.backup_folder import Backup


def kept(backups: Sequence[Backup], today: date) -> set[Backup]:
    """Each recent day's, the first of each week before, and one from before each upgrade.

    It goes by age and never by count, so no run of new backups can push out older ones. The last
    from before a long stop stays for a week more: the database may have been lost meanwhile.
    """

    def age(backup: Backup) -> int:
        return (today - backup.made_at.date()).days

    oldest = settings.BACKUP_DAYS + 7 * settings.BACKUP_WEEKS
    young = [backup for backup in backups if age(backup) < oldest]
    daily = [backup for backup in young if not backup.schema_digest]
    days = {backup for backup in daily if age(backup) < settings.BACKUP_DAYS}
    weeks = {backup.made_at.isocalendar()[:2]: backup for backup in reversed(daily)}
    upgrades = {backup.schema_digest: backup for backup in young if backup.schema_digest}
    if young and age(young[0]) < settings.BACKUP_DAYS:
        days.update([backup for backup in backups if age(backup) >= oldest][-1:])
    return {*days, *weeks.values(), *upgrades.values()}
