from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("study", "0005_remove_unplayed_losses"),
    ]

    operations = [
        migrations.DeleteModel(
            name="BotRecord",
        ),
    ]
