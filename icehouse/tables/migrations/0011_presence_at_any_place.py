from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0010_remove_table_forfeit_at")]

    operations = [
        migrations.RenameField("presence", "players", "people"),
        migrations.AddField(
            "presence", "place", models.CharField(default="", max_length=32), preserve_default=False
        ),
    ]
