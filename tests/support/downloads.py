"""A person's download, opened. It needs a transactional database."""

import json
from io import BytesIO
from zipfile import ZipFile

from tests.staff.admins import PEOPLE, chunks


class Download:
    def __init__(self, response):
        assert (response.status_code, response["Content-Type"]) == (200, "application/zip")
        with ZipFile(BytesIO(b"".join(chunks(response)))) as archive:
            files = {name: archive.read(name).decode() for name in archive.namelist()}
        self.studies = files.pop("studies.ice", "")
        assert list(files) == ["person.json", "games.ice"]
        self.json, self.games = files.values()
        self.data, self.text = json.loads(self.json), self.json + self.games + self.studies

    def column(self, section, name):
        return [row[name] for row in self.data[section]]


def own_copy(client):
    return Download(client.get("/account/export"))


def admins_copy(admin, person):
    return Download(admin.post(f"{PEOPLE}{person.pk}/export/", {"reason": "They asked"}))
