from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("people", "0004_unique_public_ids"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("answer", models.TextField(default="")),
                ("expires_at", models.DateTimeField()),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
