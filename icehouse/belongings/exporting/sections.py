"""What the download holds of each relation that `inventory` marks as exported.

Only what `shown` names goes out. The row's own number and the relation itself need no mention.
"""

from django.db.models import Q

from icehouse.belongings.exporting import studies, tables
from icehouse.belongings.exporting.terms import Section
from icehouse.clubs.models import ECHOES, REWORDINGS
from icehouse.tables.models import Kind

PERSON = Section(
    "person",
    "public_id name username email date_joined last_login is_program is_blocked is_staff "
    "is_superuser typed_name suggested_name is_name_given",
    withheld="password session_seed name_key is_active is_placeholder heir",
)
_HOW_AN_EVENT_RUNS = (
    "season is_counted first_move_seconds rounds round_days playoff stored_playoff_table tie_games "
    "is_overdue status round round_began_at seeds knockout_from is_paused countdown_end early_end "
    "counts_unplayed coming"
)
#: An admin's acts in a club are for admins to read, and are those that have a reason.
_BY_ORGANISERS = Q(reason="") & ~Q(kind__in=ECHOES)

SECTIONS: dict[str, list[Section]] = {
    "people.Person.heir": [Section("merged_guests", PERSON.shown, PERSON.withheld)],
    "people.Person_groups.person": [Section("groups", "group__name")],
    "people.Person_user_permissions.person": [Section("permissions", "permission__codename")],
    "people.Sanction.person": [Section("sanctions", "penalty reason at until acknowledged_at")],
    "tables.Seat.person": [
        Section(
            "seats",
            "table table__game number name sees_threats holiday_until reminded_at seen_at ended_at",
            withheld="bot bot_alias public_id is_program former_person since is_here has_shown_up",
        )
    ],
    "tables.Seat.former_person": [
        Section(
            "seats_handed_over",
            "table table__game number",
            withheld="person bot name public_id is_program since holiday_until reminded_at "
            "is_here has_shown_up sees_threats seen_at ended_at bot_alias",
        )
    ],
    "tables.Table.host": [
        Section(
            "tables_hosted",
            "id game status ending winners annulled listed open_to_anyone one_device is_challenge "
            "rated match_games chat spectators_chat created_at ended_at",
            # The game is in `games.ice`, less its secrets.
            withheld="is_assigned invite_number stored_position stored_events stored_earlier "
            "excused stored_start "
            "last_moves stored_clock sealed inherited movers offers turn ply opening turns version "
            "revision edition log_length rematch set_number tally match_by leaving_loses_match "
            "first_move_seconds stored_patience stored_expiry watchers looking waiting_since "
            "moved_at wake_at awaits_packing",
        )
    ],
    "tables.Reservation.person": [Section("challenges", "table number holiday_until")],
    "tables.Holiday.person": [Section("holidays", "start end")],
    "tables.Entry.person": [
        Section(
            "chat",
            "table number at seat data",
            withheld="kind turn client_id",
            where=Q(kind=Kind.CHAT),
            read=tables.chat,
        ),
        Section(
            "at_tables",
            "table number at kind seat",
            withheld="turn data client_id",
            where=~Q(kind__in=[Kind.CHAT, Kind.REPORTED, Kind.MODERATED]),
        ),
    ],
    "plans.MovePlan.person": [Section("plans", "table seat turn lines", read=tables.plans)],
    "clubs.Member.person": [Section("clubs", "club club__name is_organiser removed_under")],
    "clubs.Entrant.person": [
        Section("events_entered", "event event__name part", "bot seed pardoned_until replaced_by")
    ],
    "clubs.Exclusion.person": [Section("events_shut_out_of", "event event__name")],
    "clubs.Event.creator": [
        Section(
            "events_made",
            "id club name created_at format stored_programme cycles starts_at time_zone",
            withheld=f"description describer {_HOW_AN_EVENT_RUNS}",
        )
    ],
    "clubs.Event.describer": [
        Section(
            "events_described",
            "id club name description",
            withheld="creator created_at format stored_programme cycles starts_at time_zone "
            f"{_HOW_AN_EVENT_RUNS}",
        )
    ],
    "clubs.Club.describer": [
        Section(
            "clubs_described",
            "id name description",
            withheld="is_public is_closed chat invite_number season created_at",
        )
    ],
    "clubs.ClubLine.person": [
        Section("club_chat", "club club__name at text phrase is_hidden", "client_id")
    ],
    "clubs.Act.person": [
        Section(
            "acts_as_organiser",
            "club event at kind subject detail",
            withheld="pairing reason",
            where=_BY_ORGANISERS,
        )
    ],
    "clubs.Act.subject": [
        Section(
            "acts_of_organisers",
            "club event at kind",
            withheld="person pairing detail reason",
            where=_BY_ORGANISERS,
        ),
        Section(
            "descriptions_taken_down",
            "club at kind detail",
            withheld="event person pairing reason",
            where=Q(kind__in=REWORDINGS),
        ),
    ],
    "rivals.Result.person": [
        Section(
            "results",
            "table game seat outcome opponent head_to_head level is_against_bots ended_at",
            withheld="listed",
        )
    ],
    "rivals.Rating.person": [
        Section("ratings", "game mu sigma games", "heir merged_at merged_after"),
        Section(
            "rating_changes",
            "game changes__table changes__before changes__after",
            withheld="mu sigma games heir merged_at merged_after",
        ),
    ],
    "rivals.Block.person": [Section("blocks", "blocked")],
    "puzzles.Attempt.person": [
        Section("puzzles", "game puzzle grade is_clean is_solved last_tried_at")
    ],
    "puzzles.Mistake.person": [Section("mistakes", "table ply due_at", "solution depth")],
    "puzzles.SolvedDay.person": [Section("puzzle_days", "day")],
    "study.SolvedStep.person": [Section("lesson_steps", "game lesson step")],
    "study.Import.person": [Section("imports", "game game__record", may_advise=True)],
    "study.Study.owner": [
        Section(
            "studies",
            "id table saved_game is_hidden created_at changed_at",
            # What they may read of its words is in `studies.ice`.
            withheld="title titler notes cursor turn presenter is_for_players is_featured "
            "invite_number revision",
        )
    ],
    "study.Editor.person": [
        Section(
            "written_in_studies",
            "study may_write",
            read=studies.own_words,
            may_advise=True,
            at_once=1,
        )
    ],
    "notices.Notice.person": [
        Section("notices", "table event cause at", "seat turn to_push to_mail")
    ],
    "notices.Preferences.person": [
        Section("preferences", "language muted time_zone quiet_from quiet_until")
    ],
    "notices.Address.person": [
        Section("addresses", "email is_verified", "email_key next_mail_at last_urgency")
    ],
    "notices.Subscription.person": [
        Section("push_subscriptions", "site", "session auth_hash endpoint keys")
    ],
    "notices.Memo.person": [Section("messages", "tidings details at is_read")],
    "admissions.Admission.person": [Section("admissions", "way table club at", "link")],
    "cases.Report.reporter": [
        Section(
            "reports_made",
            "complaint note at",
            withheld="case",
            where=Q(case__closed_at__isnull=False),
            may_advise=True,
        )
    ],
    "cases.AdminAct.subject": [
        Section(
            "acts_of_admins",
            "kind details at",
            withheld="admin case reason",
            where=~Q(kind="readmit"),  # It has a link's label, and `admissions` tells the rest.
        )
    ],
    "cases.DigestReader.person": [Section("digest_of_cases", "next_at")],
}
