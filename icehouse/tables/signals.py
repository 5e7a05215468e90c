"""How the rest of the site hears of a change."""

from django.dispatch import Signal

#: Sent inside the change's transaction, with the `table` as it now stands and its new log
#: `entries`. What a receiver stores, such as a job, is committed with the change or not at all.
table_changing = Signal()

#: The same after the commit, in this process alone. It may be lost, so it only serves displays.
table_changed = Signal()

#: Inside a transaction, with `table` and `person_id`: they have the table in view.
looked_at = Signal()

#: The same when they no longer do, with the `unseen` entries that came since they last did.
looked_away = Signal()
