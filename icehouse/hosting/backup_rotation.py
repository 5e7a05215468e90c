"""Which automatic backups are kept. Days are those of UTC, and weeks begin on Monday."""

from collections.abc import Sequence
from datetime import date

from django.conf import settings

from icehouse.hosting.backup_folder import Backup


def kept(backups: Sequence[Backup], today: date) -> set[Backup]:
    """Each recent day's, the first of each week before, and one from before each upgrade.

    It goes by age and never by count. So no run of new backups can push out older ones, and
    nothing outlasts what the privacy page says, however seldom the site runs.
    """

    def age(backup: Backup) -> int:
        return (today - backup.made_at.date()).days

    oldest = settings.BACKUP_DAYS + 7 * settings.BACKUP_WEEKS
    young = [backup for backup in backups if age(backup) < oldest]
    daily = [backup for backup in young if not backup.schema_digest]
    days = {backup for backup in daily if age(backup) < settings.BACKUP_DAYS}
    weeks = {backup.made_at.isocalendar()[:2]: backup for backup in reversed(daily)}
    upgrades = {backup.schema_digest: backup for backup in young if backup.schema_digest}
    return {*days, *weeks.values(), *upgrades.values()}
