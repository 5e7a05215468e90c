from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0018_table_annulled"), ("cases", "0002_fill_cases")]

    operations = [
        migrations.RemoveIndex(model_name="table", name="table_reported"),
        migrations.RemoveField(model_name="table", name="reported"),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("rated", True)), fields=["created_at"], name="table_rated"
            ),
        ),
    ]
