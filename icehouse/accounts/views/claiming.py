"""Asks someone who has just signed in whether their guest's address and token are theirs."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from icehouse.accounts import arrivals, claims, feedback
from icehouse.accounts.forms import ProofForm
from icehouse.guards import limits
from icehouse.lib.refusals import Invalid
from icehouse.notices.models import Address
from icehouse.notices.preferences import wants_mail
from icehouse.people import credentials, sessions
from icehouse.people.guests import visitor
from icehouse.people.models import CredentialKind, Person


@never_cache
@sensitive_post_parameters()
def claim(request: HttpRequest) -> HttpResponse:
    """One question at a time. An answer names what was shown, and counts for nothing else."""
    if (person := visitor(request)) is None:
        return redirect("accounts:account")
    if address := claims.waiting_address(person):
        return _address(request, person, address)
    if guest := claims.guest_with_token(person):
        return _token(request, person, guest)
    return _go_on(request, person)


def _address(request: HttpRequest, person: Person, address: Address) -> HttpResponse:
    own = Address.objects.filter(person=person).first()
    is_answered = request.POST.get("address") == str(address.pk)
    takes = is_answered and "take" in request.POST
    # An address can reset the password, so someone who came by a link must show that they know it.
    form = None
    if not (sessions.has_shown_password(request) or sessions.is_password_waived(request)):
        form = ProofForm(person, request.POST if takes else None)
    if takes:
        limits.SIGN_INS.spend_for(request)
    if not is_answered or (takes and form and not form.is_valid()):
        context = {"person": person, "address": address, "own": own, "form": form}
        status = Invalid.status if takes else 200
        return render(request, "accounts/claim_address.html", context, status=status)
    claims.answer_address(person, address, takes=takes)
    feedback.confirm(request, _where_mail_goes(person, address if takes else own))
    return _go_on(request, person)


def _where_mail_goes(person: Person, address: Address | None) -> str:
    if address is None:
        return _("You get no mail now. You can give an address under Notices.")
    if not wants_mail(person.pk):
        return _("You have turned news by mail off. You can turn it on again under Notices.")
    if address.is_verified:
        return _("Your mail goes to %(email)s.") % {"email": address.email}
    return _("You get no mail until you confirm %(email)s.") % {"email": address.email}


def _token(request: HttpRequest, person: Person, guest: Person) -> HttpResponse:
    if request.POST.get("token") != guest.public_id:
        has_token = credentials.held_by(person, CredentialKind.PERSONAL_TOKEN).exists()
        context = {"has_token": has_token, "guest": guest}
        return render(request, "accounts/claim_token.html", context)
    claims.answer_token(person, guest, takes="take" in request.POST)
    return _go_on(request, person)


def _go_on(request: HttpRequest, person: Person) -> HttpResponse:
    claims.note(request, person)
    return redirect(arrivals.by_way_of_claims(request, arrivals.onward(request)))
