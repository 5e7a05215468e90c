"""Apart from its neighbours, since PostgreSQL alters no table whose rows have just changed.

Each nonce is what the secret was derived from, so the browser that made it can still show it.
"""

from collections.abc import Iterator
from typing import Any

from django.db import migrations


def fill(apps: Any, editor: Any) -> None:
    model, alias = apps.get_model("people", "Credential"), editor.connection.alias
    rows = (model(**fields) for fields in _credentials(apps, alias))
    model.objects.using(alias).bulk_create(rows, batch_size=1000)


def _credentials(apps: Any, alias: str) -> Iterator[dict[str, Any]]:
    for person in apps.get_model("people", "Person").objects.using(alias).iterator():
        for kind, digest, nonce in (
            ("token", person.personal_token_hash, str(person.tokens_made)),
            ("device", person.device_hash, str(person.links_made)),
            ("seat", person.token_hash, ""),
        ):
            if digest:
                yield {"fingerprint": digest, "kind": kind, "person_id": person.pk, "nonce": nonce}
    for row in apps.get_model("people", "Pass").objects.using(alias).values():
        kind = "app" if row["session_id"] else "sign-in"
        yield row | {"kind": kind, "nonce": str(row["expires_at"].timestamp())}


class Migration(migrations.Migration):
    dependencies = [("people", "0006_credential")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
