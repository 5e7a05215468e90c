from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("rivals", "0006_results_replace_meetings")]

    operations = [migrations.RenameModel("Desk", "MatchmakingLock")]
