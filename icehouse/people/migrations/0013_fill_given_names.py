"""A name that an admin has already given stays when the site comes to allow no typed ones."""

from typing import Any

from django.db import migrations


def fill(apps: Any, schema_editor: Any) -> None:
    people = apps.get_model("people", "Person").objects
    for act in apps.get_model("cases", "AdminAct").objects.filter(kind="rename"):
        if name := act.details.get("new_name"):
            people.filter(pk=act.subject_id, name=name).update(is_name_given=True)


class Migration(migrations.Migration):
    dependencies = [("people", "0012_names_given_and_set_aside"), ("cases", "0002_fill_cases")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
