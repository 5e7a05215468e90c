from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="table", name="inherited", field=models.JSONField(default=list)
        ),
        migrations.AddField(
            model_name="seat",
            name="since",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="moved_at",
            field=models.DateTimeField(null=True, verbose_name="last move"),
        ),
        migrations.AddField(
            model_name="table",
            name="one_device",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="request_key",
            field=models.CharField(blank=True, editable=False, max_length=16),
        ),
        migrations.AddField(
            model_name="table",
            name="turns",
            field=models.PositiveIntegerField(default=0, verbose_name="turns"),
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("created", "Created"),
                    ("joined", "Joined"),
                    ("stood_up", "Stood Up"),
                    ("removed", "Removed"),
                    ("invite_replaced", "Invite Replaced"),
                    ("started", "Started"),
                    ("sealed", "Sealed"),
                    ("unsealed", "Unsealed"),
                    ("played", "Played"),
                    ("refused", "Refused"),
                    ("offered", "Offered"),
                    ("accepted", "Accepted"),
                    ("declined", "Declined"),
                    ("withdrawn", "Withdrawn"),
                    ("lapsed", "Lapsed"),
                    ("taken_back", "Taken Back"),
                    ("ended", "Ended"),
                    ("rematch", "Rematch"),
                    ("handed_over", "Handed Over"),
                    ("chat", "Chat"),
                    ("reported", "Reported"),
                    ("came", "Came"),
                    ("went", "Went"),
                    ("renamed", "Renamed"),
                    ("moderated", "Moderated"),
                ],
                max_length=16,
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="ply",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "chat")), fields=["person", "at"], name="chat_by_person"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "moderated")), fields=["at"], name="moderation_by_date"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["moved_at"], name="table_by_last_move"),
        ),
    ]
