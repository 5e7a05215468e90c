from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rivals", "0005_fill_opponents_and_levels")]

    operations = [
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["person", "ended_at"],
                name="result_listed",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["person", "game", "is_against_bots", "outcome", "table"],
                name="result_by_game",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["person", "level", "game", "outcome"], name="result_by_level"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("opponent__isnull", False)),
                fields=["person", "ended_at", "opponent"],
                name="result_latest_opponents",
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(fields=["person", "opponent", "ended_at"], name="result_of_two"),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                fields=["person", "opponent", "head_to_head"], name="result_head_to_head"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                fields=("table", "seat", "opponent"), name="one_result_an_opponent"
            ),
        ),
        migrations.AddConstraint(
            model_name="result",
            constraint=models.UniqueConstraint(
                condition=models.Q(("opponent", None)),
                fields=("table", "seat"),
                name="one_result_alone",
            ),
        ),
        migrations.DeleteModel(
            name="Meeting",
        ),
    ]
