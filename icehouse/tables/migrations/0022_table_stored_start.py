from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0021_excused_seats_and_bot_aliases"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="stored_start",
            field=models.JSONField(null=True),
        ),
    ]
