from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0007_fill_ends_of_seats")]

    operations = [
        migrations.AddField("reservation", "holiday_until", models.DateTimeField(null=True)),
        migrations.AddField("seat", "has_shown_up", models.BooleanField(default=False)),
        migrations.AddField("table", "leaving_loses_match", models.BooleanField(default=True)),
        migrations.AddField("table", "stored_expiry", models.JSONField(null=True)),
        migrations.AddField("table", "stored_patience", models.JSONField(null=True)),
    ]
