from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("people", "0008_remove_hashes_and_passes")]

    operations = [
        migrations.RemoveIndex("person", "person_connected"),
        migrations.RemoveField("person", "connected_until"),
    ]
