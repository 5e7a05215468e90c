"""The stated limits. Rates are by person, so a class behind one address meets none."""

from django.utils.translation import gettext_noop

from icehouse.guards.limits import Limit

MEMBERS = 500
CLUBS_ORGANISED = 20
#: In one club, that have not finished.
EVENTS = 20
SWISS_ENTRANTS = 200
SWISS_ROUNDS = 30
ROUND_ROBIN_ENTRANTS = 40
LONGEST_FIRST_MOVE_SECONDS = 30 * 24 * 60 * 60

MAKING = Limit("clubs", "40 per hour", gettext_noop("You are making clubs and events too fast."))
