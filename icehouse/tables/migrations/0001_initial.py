import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import icehouse.tables.models.table


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("downtime", models.DurationField()),
            ],
        ),
        migrations.CreateModel(
            name="Server",
            fields=[
                ("id", models.CharField(max_length=32, primary_key=True, serialize=False)),
                ("beat_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=icehouse.tables.models.table.new_table_id,
                        editable=False,
                        max_length=12,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("game", models.CharField(max_length=32, verbose_name="game")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for players"),
                            ("playing", "In progress"),
                            ("over", "Finished"),
                            ("aborted", "Called off"),
                        ],
                        default="open",
                        max_length=8,
                        verbose_name="status",
                    ),
                ),
                ("listed", models.BooleanField(default=False, verbose_name="listed")),
                ("open_to_anyone", models.BooleanField(default=False)),
                ("invite_number", models.PositiveIntegerField(default=0)),
                ("stored_position", models.JSONField()),
                ("stored_events", models.JSONField(default=list)),
                ("last_moves", models.JSONField(default=list)),
                ("stored_clock", models.JSONField(null=True)),
                ("sealed", models.JSONField(default=list)),
                ("movers", models.JSONField(default=list)),
                ("offers", models.JSONField(default=dict)),
                ("winners", models.JSONField(default=list)),
                ("ending", models.CharField(blank=True, max_length=32, verbose_name="ending")),
                ("turn", models.PositiveIntegerField(default=0)),
                ("ply", models.PositiveIntegerField(default=0, verbose_name="turns")),
                ("opening", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("edition", models.PositiveIntegerField(default=0)),
                ("log_length", models.PositiveIntegerField(default=0)),
                ("set_number", models.PositiveIntegerField(default=1)),
                ("tally", models.JSONField(default=list)),
                ("watchers", models.PositiveIntegerField(default=0)),
                ("reported", models.BooleanField(default=False, verbose_name="reported chat")),
                ("created_at", models.DateTimeField(verbose_name="created")),
                ("waiting_since", models.DateTimeField()),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                ("wake_at", models.DateTimeField(null=True)),
                (
                    "host",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="hosted",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="previous",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "table",
                "verbose_name_plural": "tables",
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("bot", models.CharField(blank=True, max_length=8)),
                ("name", models.CharField(blank=True, max_length=40)),
                ("name_key", models.CharField(db_index=True, editable=False, max_length=120)),
                ("is_here", models.BooleanField(default=False)),
                ("seen_at", models.DateTimeField()),
                (
                    "former_person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="former_seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "person",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
            },
        ),
        migrations.CreateModel(
            name="Presence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("server", models.CharField(db_index=True, max_length=32)),
                ("players", models.JSONField()),
                ("watchers", models.PositiveIntegerField()),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="presence",
                        to="tables.table",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("created", "Created"),
                            ("joined", "Joined"),
                            ("stood_up", "Stood Up"),
                            ("removed", "Removed"),
                            ("invite_replaced", "Invite Replaced"),
                            ("started", "Started"),
                            ("sealed", "Sealed"),
                            ("unsealed", "Unsealed"),
                            ("played", "Played"),
                            ("refused", "Refused"),
                            ("offered", "Offered"),
                            ("accepted", "Accepted"),
                            ("declined", "Declined"),
                            ("taken_back", "Taken Back"),
                            ("ended", "Ended"),
                            ("rematch", "Rematch"),
                            ("handed_over", "Handed Over"),
                            ("chat", "Chat"),
                            ("reported", "Reported"),
                            ("came", "Came"),
                            ("went", "Went"),
                            ("renamed", "Renamed"),
                            ("moderated", "Moderated"),
                        ],
                        max_length=16,
                    ),
                ),
                ("turn", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField(null=True)),
                ("data", models.JSONField(default=dict)),
                ("client_id", models.CharField(blank=True, max_length=100)),
                (
                    "person",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="log",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "verbose_name": "log entry",
                "verbose_name_plural": "log entries",
                "ordering": ["number"],
                "default_permissions": ["view"],
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["created_at"], name="table_by_date"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["game", "created_at"], name="table_by_game"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["status", "created_at"], name="table_by_status"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["ending", "created_at"], name="table_by_ending"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("reported", True)), fields=["created_at"], name="table_reported"
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["status", "created_at"],
                name="table_listed",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["status", "ended_at"],
                name="table_listed_by_end",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("listed", True)),
                fields=["status", "game", "ended_at"],
                name="table_listed_by_game",
            ),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("wake_at__isnull", False)),
                fields=["wake_at"],
                name="table_waking",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("table", "person"), name="one_seat_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot", ""), ("person__isnull", False)),
                    models.Q(("person__isnull", True), models.Q(("bot", ""), _negated=True)),
                    _connector="OR",
                ),
                name="a_person_or_a_bot",
            ),
        ),
        migrations.AddConstraint(
            model_name="presence",
            constraint=models.UniqueConstraint(
                fields=("table", "server"), name="one_presence_a_server"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                fields=("table", "number"), name="one_entry_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("client_id", ""), _negated=True),
                fields=("table", "seat", "client_id"),
                name="one_move_a_client_id",
            ),
        ),
    ]
