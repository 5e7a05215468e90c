from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0004_drop_real_time_countdown")]

    operations = [migrations.RenameModel("Line", "ClubLine")]
