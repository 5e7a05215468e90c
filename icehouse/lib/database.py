"""Whether the database can be used."""

from django.core.exceptions import ImproperlyConfigured
from django.db import InterfaceError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

#: The errors of a database that is away, as opposed to those of a wrong query.
OUTAGES = (OperationalError, InterfaceError)


def check_migrated() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise ImproperlyConfigured("The database is not up to date. Run `icehouse migrate` first.")
