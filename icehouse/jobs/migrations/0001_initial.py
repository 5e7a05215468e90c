from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Job",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=32, verbose_name="kind")),
                ("arguments", models.JSONField(default=dict)),
                ("created_at", models.DateTimeField(verbose_name="created")),
                ("due_at", models.DateTimeField(null=True)),
                ("attempts", models.PositiveIntegerField(default=0, verbose_name="attempts")),
                ("given_up_at", models.DateTimeField(null=True, verbose_name="given up")),
                ("failure", models.CharField(blank=True, max_length=200, verbose_name="failure")),
            ],
            options={
                "verbose_name": "job",
                "verbose_name_plural": "jobs",
                "default_permissions": ["view", "change"],
                "indexes": [models.Index(fields=["kind", "due_at"], name="job_due")],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            ("due_at", None), ("given_up_at", None), _connector="XOR"
                        ),
                        name="job_due_or_given_up",
                    )
                ],
            },
        ),
    ]
