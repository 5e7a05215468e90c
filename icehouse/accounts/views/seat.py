"""The way to one's seat from a browser that has not played there, as mail often opens."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from icehouse.accounts import feedback, seat_links
from icehouse.accounts.forms import AddressForm
from icehouse.guards import limits
from icehouse.guards.access import ungated_if
from icehouse.lib.refusals import Invalid
from icehouse.notices.causes import people_of
from icehouse.notices.mail import letters, marks
from icehouse.notices.models import Address
from icehouse.people.guests import visitor
from icehouse.people.submissions import submit_once
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.selectors import find_table


def _mailed_to(request: HttpRequest, table_id: str) -> Address | None:
    return marks.address_marked(request.GET.get("token", ""), table_id)


@ungated_if(_mailed_to)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@submit_once
def seat(request: HttpRequest, table_id: str) -> HttpResponse:
    """Nothing here signs anybody in. A mail's token only saves typing the address."""
    table, person = find_table(table_id), visitor(request)
    address = _mailed_to(request, table.id)
    owner = address.person if address else None
    if person and (person == owner if owner else person.pk in people_of(table)):
        return redirect(table)
    can_mail = settings.MAIL_IS_ON and not (owner and owner.is_staff)
    is_sent = can_mail and request.method == "POST"
    form = None if address else AddressForm(request.POST if is_sent else None)
    if is_sent:
        limits.SIGN_INS.spend_for(request)
    if is_sent and address:
        letters.send_to(seat_links.LETTER, address, table_id=table.id)
        feedback.confirm(request, _("Look in your mail for the link. It works for an hour."))
        return redirect(request.get_full_path())
    if form and form.is_valid():
        typed = letters.verified_as(form.cleaned_data["email"])
        for each in typed.filter(person__in=people_of(table)):
            letters.send_to(seat_links.LETTER, each, table_id=table.id)
        words = _("If a player here has confirmed that address, a link is on its way to it.")
        feedback.confirm(request, words)
        return redirect(request.path)
    context = {
        "table": table,
        "owner": owner,
        "name": person_name(owner),
        "other": person and person_name(person),
        "can_mail": can_mail,
        "form": form,
    }
    return render(request, "accounts/seat.html", context, status=Invalid.status if is_sent else 200)
