from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0016_removal_by_person"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="stored_earlier",
            field=models.JSONField(default=list),
        ),
    ]
