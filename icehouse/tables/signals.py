"""How the rest of the site hears of a change."""

from django.dispatch import Signal

#: Sent after the commit, with the `table` as it now stands and its new log `entries`.
table_changed = Signal()
