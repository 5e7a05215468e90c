from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("clubs", "0005_club_line")]

    operations = [migrations.DeleteModel("Visit")]
