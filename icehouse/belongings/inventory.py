"""Everything that belongs to a person, in the order in which it is merged and deleted.

A new foreign key to `Person` must be added here: a test finds any that is not. An id that is kept
outside a foreign key is noted beside the belonging that deals with it.
"""

from django.contrib.admin.models import LogEntry
from django.utils.translation import gettext_lazy as _
from django_otp.plugins.otp_totp.models import TOTPDevice

from icehouse.admissions.models import Admission
from icehouse.belongings import descriptions
from icehouse.belongings.admin_history import admin_history
from icehouse.belongings.erasing import clubs as club_words
from icehouse.belongings.erasing import imports, mentions
from icehouse.belongings.erasing import tables as table_words
from icehouse.belongings.terms import Belonging, OnDelete, OnMerge, Relation
from icehouse.cases import erasing as case_words
from icehouse.cases import lifecycle as cases
from icehouse.cases.models import AdminAct, Case, DigestReader, Quote, Report
from icehouse.clubs import lifecycle as clubs
from icehouse.clubs.models import Act, Club, ClubLine, Entrant, Event, Exclusion, Member
from icehouse.notices import lifecycle as notices
from icehouse.notices.models import Address, Memo, Notice, Preferences, Subscription
from icehouse.people import tokens
from icehouse.people.models import Credential, LinkedBrowser, Person, Sanction
from icehouse.plans.models import MovePlan
from icehouse.puzzles import lifecycle as puzzles
from icehouse.puzzles.models import Attempt, Mistake, SolvedDay
from icehouse.rivals import lifecycle as rivals
from icehouse.rivals.models import Block, Rating, Result
from icehouse.study.models import Editor, Import, SolvedStep, Study
from icehouse.study.studies import lifecycle as studies
from icehouse.tables.models import Entry, Holiday, Reservation, Seat, Table
from icehouse.tables.services import names

MOVE, COMBINE, ASK = OnMerge.MOVE, OnMerge.COMBINE, OnMerge.ASK
STAY, DROP = OnMerge.STAY, OnMerge.DROP
ERASE, KEEP = OnDelete.ERASE, OnDelete.KEEP

BELONGINGS = [
    Belonging([], delete=mentions.erase, is_atomic=False),
    # Tables come before the rest, since ending a game writes results, ratings and notices.
    # A request for a seat holds an id in `Table.offers`, which these functions move or void.
    # The ids in `Presence` and `Table.looking` go when the person's sockets lapse.
    Belonging(
        [
            Relation(Seat, "person", COMBINE, KEEP, exported=True),
            Relation(Seat, "former_person", COMBINE, KEEP, exported=True),
            Relation(Table, "host", COMBINE, KEEP, exported=True),
            Relation(Reservation, "person", COMBINE, ERASE, exported=True),
            Relation(Holiday, "person", COMBINE, ERASE, exported=True),
            Relation(Entry, "person", STAY, KEEP, exported=True),
        ],
        merge=names.carry_over,
        delete=names.withdraw,
        erase=table_words.erase,
        describe=descriptions.tables,
        if_deleted=_(
            "You resign any game that you are playing, and your invites and challenges end. "
            "What you wrote in chat is erased. The games stay on the site, without your name."
        ),
        is_atomic=False,
    ),
    # They pass with their seat, and end with their game.
    Belonging([Relation(MovePlan, "person", COMBINE, ERASE, exported=True)]),
    # A `Tally` holds ids. It has no names, and a season reads a guest's id as their heir's.
    Belonging(
        [
            Relation(Member, "person", COMBINE, ERASE, exported=True),
            Relation(Entrant, "person", COMBINE, KEEP, exported=True),
            Relation(Exclusion, "person", COMBINE, ERASE, exported=True),
            Relation(Event, "creator", MOVE, KEEP, exported=True),
            Relation(Event, "describer", MOVE, KEEP, exported=True),
            Relation(Club, "describer", MOVE, KEEP, exported=True),
            Relation(ClubLine, "person", MOVE, KEEP, exported=True),
            Relation(Act, "person", MOVE, KEEP, exported=True),
            Relation(Act, "subject", MOVE, KEEP, exported=True),
        ],
        merge=clubs.person_merged,
        delete=clubs.person_deleted,
        erase=club_words.erase,
        describe=descriptions.clubs,
        if_deleted=_(
            "You leave your clubs and their events. Your chat and the descriptions that you wrote "
            "are erased. Results stay, without your name. A club with no other organiser passes "
            "to whoever has been in it longest. A club or event that others share keeps its "
            "title, less your name."
        ),
    ),
    Belonging(
        [
            Relation(Result, "person", COMBINE, KEEP, exported=True),
            Relation(Result, "opponent", COMBINE, KEEP, exported=False),
            Relation(Rating, "person", COMBINE, KEEP, exported=True),
        ],
        merge=rivals.merge_results,
        describe=descriptions.ratings,
        if_deleted=_("Your page goes. Your opponents’ ratings stay as they are."),
    ),
    Belonging(
        [
            Relation(Block, "person", COMBINE, ERASE, exported=True),
            Relation(Block, "blocked", COMBINE, ERASE, exported=False),
        ],
        merge=rivals.merge_blocks,
        describe=descriptions.blocks,
    ),
    # The record against the computer is the `level` of some of those results.
    Belonging([], delete=rivals.leave_ladder, describe=descriptions.ladder),
    Belonging(
        [
            Relation(Attempt, "person", COMBINE, ERASE, exported=True),
            Relation(Mistake, "person", MOVE, ERASE, exported=True),
            Relation(SolvedDay, "person", COMBINE, ERASE, exported=True),
            Relation(SolvedStep, "person", COMBINE, ERASE, exported=True),
        ],
        merge=puzzles.person_merged,
        describe=descriptions.practice,
    ),
    # Before imports, on which they rest. A tree names its authors by the ids of `Editor`s.
    Belonging(
        [
            Relation(Study, "owner", MOVE, ERASE, exported=True),
            Relation(Editor, "person", MOVE, ERASE, exported=True),
        ],
        merge=studies.person_merged,
        delete=studies.person_deleted,
        describe=descriptions.studies,
        if_deleted=_(
            "Your comments and titles are erased from every study. A study of yours that has other "
            "editors passes to the first of them, and any other is deleted."
        ),
        is_atomic=False,
    ),
    Belonging(
        [Relation(Import, "person", MOVE, ERASE, exported=True)],
        delete=imports.delete_own,
    ),
    # Jobs that deliver notices hold an id. They find nothing left to send, so the heir gets others.
    Belonging(
        [
            Relation(Notice, "person", COMBINE, ERASE, exported=True),
            Relation(Preferences, "person", COMBINE, ERASE, exported=True),
            Relation(Address, "person", ASK, ERASE, exported=True),
            Relation(Subscription, "person", ASK, ERASE, exported=True),
        ],
        merge=notices.person_merged,
        describe=descriptions.notices,
    ),
    # A guest who brings their games along brings these too.
    Belonging(
        [
            Relation(Sanction, "person", MOVE, ERASE, exported=True),
            Relation(Memo, "person", MOVE, ERASE, exported=True),
            Relation(Case, "person", MOVE, KEEP, exported=False),
            Relation(Report, "reporter", MOVE, KEEP, exported=True),
            Relation(Quote, "author", MOVE, KEEP, exported=False),
            Relation(AdminAct, "subject", MOVE, KEEP, exported=True),
        ],
        merge=cases.person_merged,
        erase=case_words.erase,
    ),
    Belonging([Relation(Admission, "person", MOVE, ERASE, exported=True)]),
    # Only the personal token is left to claim: the others end with the guest.
    Belonging(
        [Relation(Credential, "person", ASK, ERASE, exported=False)],
        delete=tokens.revoke,
        describe=descriptions.token,
    ),
    Belonging(
        [
            Relation(Person, "heir", MOVE, KEEP, exported=True),
            Relation(LinkedBrowser, "person", DROP, ERASE, exported=False),
        ],
    ),
    # No guest's rights in the admin pass to an account.
    Belonging(
        [
            Relation(Person.groups.through, "person", DROP, ERASE, exported=True),
            Relation(Person.user_permissions.through, "person", DROP, ERASE, exported=True),
            Relation(LogEntry, "user", STAY, KEEP, exported=False),
            Relation(AdminAct, "admin", STAY, KEEP, exported=False),
            Relation(DigestReader, "person", DROP, ERASE, exported=True),
            Relation(TOTPDevice, "user", DROP, ERASE, exported=False),
        ],
        delete=lambda person: admin_history(person).delete(),
    ),
]
