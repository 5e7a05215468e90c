from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0012_fill_places")]

    operations = [
        migrations.RemoveConstraint("presence", "one_presence_a_server"),
        migrations.RemoveField("presence", "table"),
        migrations.AddConstraint(
            "presence",
            models.UniqueConstraint(fields=("place", "server"), name="one_presence_a_place"),
        ),
    ]
