"""How the packages above hear from study."""

from django.dispatch import Signal

#: Sent with the `review`, in the transaction that finishes it.
review_finished = Signal()
