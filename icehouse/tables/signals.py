"""How displays hear of a table's change."""

from django.dispatch import Signal

#: Sent after the commit, in this process alone, with the `table` and its new log `entries`.
#: It may be lost, so whatever must be stored goes through `hooks` instead.
table_changed = Signal()
