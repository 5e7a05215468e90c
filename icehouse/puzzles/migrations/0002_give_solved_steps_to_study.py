"""The rows stay, in a table that `study` takes over."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("puzzles", "0001_initial")]

    operations = [
        migrations.AlterModelTable("SolvedStep", "study_solvedstep"),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.DeleteModel("SolvedStep")]
        ),
    ]
