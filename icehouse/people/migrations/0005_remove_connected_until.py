from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("people", "0004_unique_public_ids")]

    operations = [
        migrations.RemoveIndex("person", "person_connected"),
        migrations.RemoveField("person", "connected_until"),
    ]
