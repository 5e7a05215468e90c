from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rivals", "0007_matchmaking_lock")]

    operations = [
        migrations.CreateModel(
            name="Rerating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("asked", models.PositiveIntegerField(default=0)),
                ("done", models.PositiveIntegerField(default=0)),
            ],
            options={"default_permissions": ()},
        ),
        migrations.AddField(
            model_name="rating",
            name="heir",
            field=models.ForeignKey(
                null=True, on_delete=models.SET_NULL, related_name="+", to="rivals.rating"
            ),
        ),
        migrations.AddField(
            model_name="rating", name="merged_at", field=models.DateTimeField(null=True)
        ),
        migrations.AddField(
            model_name="rating", name="merged_after", field=models.BigIntegerField(default=0)
        ),
        migrations.AddField(
            model_name="ratingchange",
            name="place",
            field=models.PositiveSmallIntegerField(default=0),
            preserve_default=False,
        ),
    ]
