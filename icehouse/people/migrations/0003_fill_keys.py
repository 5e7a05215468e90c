"""Apart from its neighbours, since PostgreSQL alters no table whose rows have just changed."""

from typing import Any

from django.db import migrations

from icehouse.people.models import new_public_id, search_key


def fill(apps: Any, editor: Any) -> None:
    people = apps.get_model("people", "Person").objects.using(editor.connection.alias)
    for pk, name in list(people.values_list("pk", "name")):
        people.filter(pk=pk).update(name_key=search_key(name), public_id=new_public_id())


class Migration(migrations.Migration):
    dependencies = [("people", "0002_heirs_placeholders_and_search")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
