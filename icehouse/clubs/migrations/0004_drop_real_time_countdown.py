from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_fill_stored_events")]

    operations = [migrations.RemoveField(model_name="event", name="next_round_at")]
