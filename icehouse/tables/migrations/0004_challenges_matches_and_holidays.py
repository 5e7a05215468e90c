import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0003_fill_turns_and_private_chat"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveField(
            model_name="seat",
            name="name_key",
        ),
        migrations.AddField(
            model_name="presence",
            name="looking",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="seat",
            name="holiday_until",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_program",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="public_id",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="seat",
            name="reminded_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="first_move_seconds",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="forfeit_at",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="is_assigned",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="is_challenge",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="table",
            name="looking",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="table",
            name="match_by",
            field=models.CharField(
                choices=[("games", "Games won"), ("pips", "Total pips")],
                default="games",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="match_games",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="table",
            name="rated",
            field=models.BooleanField(default=False, verbose_name="rated"),
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("created", "Created"),
                    ("joined", "Joined"),
                    ("stood_up", "Stood Up"),
                    ("removed", "Removed"),
                    ("invite_replaced", "Invite Replaced"),
                    ("challenged", "Challenged"),
                    ("turned_down", "Turned Down"),
                    ("started", "Started"),
                    ("sealed", "Sealed"),
                    ("unsealed", "Unsealed"),
                    ("played", "Played"),
                    ("refused", "Refused"),
                    ("offered", "Offered"),
                    ("accepted", "Accepted"),
                    ("declined", "Declined"),
                    ("withdrawn", "Withdrawn"),
                    ("lapsed", "Lapsed"),
                    ("taken_back", "Taken Back"),
                    ("ended", "Ended"),
                    ("rematch", "Rematch"),
                    ("handed_over", "Handed Over"),
                    ("chat", "Chat"),
                    ("reported", "Reported"),
                    ("came", "Came"),
                    ("went", "Went"),
                    ("on_holiday", "On Holiday"),
                    ("reminded", "Reminded"),
                    ("renamed", "Renamed"),
                    ("moderated", "Moderated"),
                ],
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="Holiday",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("start", models.DateTimeField(verbose_name="start")),
                ("end", models.DateTimeField(verbose_name="end")),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="holidays",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "holiday",
                "verbose_name_plural": "holidays",
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("end__gte", models.F("start"))), name="holiday_in_order"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Reservation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "person",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="reservations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reservations",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("table", "number"), name="one_reservation_a_seat"
                    ),
                    models.UniqueConstraint(
                        fields=("table", "person"), name="one_reservation_a_player"
                    ),
                ],
            },
        ),
    ]
