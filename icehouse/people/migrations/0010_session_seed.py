from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0009_remove_connected_until"),
    ]

    operations = [
        migrations.AddField(
            model_name="person",
            name="session_seed",
            field=models.CharField(db_default="", default="", editable=False, max_length=128),
        ),
    ]
