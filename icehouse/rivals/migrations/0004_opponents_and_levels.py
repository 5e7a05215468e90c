import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("rivals", "0003_remove_unplayed_results")]

    operations = [
        migrations.RemoveConstraint("result", "one_result_a_seat"),
        migrations.RemoveIndex("result", "result_listed"),
        migrations.RemoveIndex("result", "result_totals"),
        migrations.AddField(
            "result",
            "opponent",
            models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            "result",
            "head_to_head",
            models.CharField(
                blank=True,
                choices=[("win", "Win"), ("draw", "Draw"), ("loss", "Loss")],
                max_length=4,
            ),
        ),
        migrations.AddField("result", "level", models.CharField(blank=True, max_length=16)),
    ]
