"""Every step that is stored so far belongs to a first lesson."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("study", "0007_take_solved_steps")]

    operations = [
        migrations.RemoveConstraint(model_name="solvedstep", name="one_solve_a_step"),
        migrations.AddField(
            model_name="solvedstep",
            name="lesson",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddConstraint(
            model_name="solvedstep",
            constraint=models.UniqueConstraint(
                fields=("person", "game", "lesson", "step"), name="one_solve_a_step"
            ),
        ),
    ]
