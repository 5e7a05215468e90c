"""An open case holds its line, once the author has deleted their identity."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("cases", "0002_fill_cases"),
    ]

    operations = [
        migrations.AddField(
            model_name="case",
            name="kept_line",
            field=models.TextField(blank=True, db_default="", default=""),
        ),
    ]
