from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tables", "0013_remove_presence_table")]

    operations = [migrations.RemoveField(model_name="table", name="request_key")]
