"""A memo can tell of an act on a study."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0005_mute_reminders"),
    ]

    operations = [
        migrations.AlterField(
            model_name="memo",
            name="tidings",
            field=models.CharField(
                choices=[
                    ("imposed", "Imposed"),
                    ("lifted", "Lifted"),
                    ("renamed", "Renamed"),
                    ("dealt-with", "Dealt With"),
                    ("annulled", "Annulled"),
                    ("restored", "Restored"),
                    ("rerated", "Rerated"),
                    ("standings", "Standings"),
                    ("study", "Study"),
                ],
                max_length=16,
            ),
        ),
    ]
