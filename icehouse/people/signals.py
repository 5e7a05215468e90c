"""For the packages above, which keep things of their own about a person.

The first two are sent inside a transaction, once the person's tables have been dealt with.
"""

from django.dispatch import Signal

#: With `person`, whose row stays but will tell nothing of them.
person_deleted = Signal()
#: With `guest` and `heir`. It may come again for the same two, so a receiver must be repeatable.
person_merged = Signal()
#: With `person`, outside any transaction. A receiver answers whether it keeps progress of theirs,
#: which a guest with no games would otherwise leave behind on signing in.
progress_sought = Signal()
