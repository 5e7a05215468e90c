from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0007_remove_request_key"), ("cases", "0002_fill_cases")]

    operations = [
        migrations.RemoveIndex(model_name="clubline", name="line_reported"),
        migrations.RemoveField(model_name="clubline", name="is_reported"),
        migrations.AddField(
            model_name="pairing",
            name="is_in_question",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
