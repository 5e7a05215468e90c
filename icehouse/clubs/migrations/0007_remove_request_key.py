from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_delete_visit")]

    operations = [
        migrations.RemoveField(model_name="club", name="request_key"),
        migrations.RemoveField(model_name="event", name="request_key"),
    ]
