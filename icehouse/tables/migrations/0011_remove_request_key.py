from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0010_remove_table_forfeit_at")]

    operations = [migrations.RemoveField(model_name="table", name="request_key")]
