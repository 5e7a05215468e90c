"""Django's command line, which here runs nothing with a key that is not the database's."""

from django.core.management import BaseCommand, ManagementUtility

_CHECK_FOR_THEMSELVES = {"changekey", "doctor", "restore", "serve", "worker"}
_NEED_NO_KEY = {
    "check",
    "collectstatic",
    "compilemessages",
    "dbshell",
    "diffsettings",
    "findstatic",
    "makemessages",
    "makemigrations",
    "showmigrations",
    "sqlmigrate",
    "testmail",
    "verify",
}


class Utility(ManagementUtility):
    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        if subcommand not in _CHECK_FOR_THEMSELVES | _NEED_NO_KEY:
            self._check_key()
        return command

    def execute(self) -> None:
        super().execute()
        if self.argv[1] == "migrate":
            self._check_key()  # By now a new database has a table in which to record it.

    def _check_key(self) -> None:
        if self.argv[1] != "help" and not {"-h", "--help"} & {*self.argv}:
            from icehouse.hosting import keys  # It needs Django to be set up.

            keys.check()
