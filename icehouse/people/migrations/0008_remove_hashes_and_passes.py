from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("people", "0007_fill_credentials")]

    operations = [
        migrations.RemoveField(model_name="person", name="device_hash"),
        migrations.RemoveField(model_name="person", name="links_made"),
        migrations.RemoveField(model_name="person", name="personal_token_hash"),
        migrations.RemoveField(model_name="person", name="token_hash"),
        migrations.RemoveField(model_name="person", name="tokens_made"),
        migrations.DeleteModel(name="Pass"),
    ]
