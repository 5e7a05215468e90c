from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0009_fill_deadlines")]

    operations = [migrations.RemoveField("table", "forfeit_at")]
