from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0014_remove_request_key"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="sees_threats",
            field=models.BooleanField(db_default=False, default=False),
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
                    ("challenged", "Challenged"),
                    ("turned_down", "Turned Down"),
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
                    ("on_holiday", "On Holiday"),
                    ("reminded", "Reminded"),
                    ("renamed", "Renamed"),
                    ("threats", "Threats"),
                    ("moderated", "Moderated"),
                ],
                max_length=16,
            ),
        ),
    ]
