"""Getting back in by a link that works once: from a mail, from an admin, or in an installed app."""

from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from icehouse.accounts import arrivals, feedback, resets, seat_links, services
from icehouse.accounts.forms import AddressForm, NewPasswordForm
from icehouse.accounts.views.arriving import dead_link, welcome
from icehouse.guards import limits
from icehouse.guards.access import ungated
from icehouse.lib.refusals import Conflict, Invalid, Missing
from icehouse.notices.mail import letters
from icehouse.people import credentials, devices, sessions
from icehouse.people.guests import visitor
from icehouse.people.models import CredentialKind, LinkedBrowser, Person
from icehouse.people.submissions import submit_once
from icehouse.tables.presenters.labels import person_name


@ungated
@never_cache
def forgotten(request: HttpRequest) -> HttpResponse:
    """The answer is the same whether or not the address is known."""
    if not settings.MAIL_IS_ON:
        return render(request, "accounts/forgotten.html")
    form, status = AddressForm(), 200
    if request.method == "POST":
        limits.SIGN_INS.spend_for(request)
        form, status = AddressForm(request.POST), Invalid.status
        if form.is_valid():
            for address in letters.verified_as(form.cleaned_data["email"]):
                letters.send_to(resets.LETTER, address)
            words = _(
                "If that address is confirmed here, a link is on its way. It works for an hour."
            )
            feedback.confirm(request, words)
            return redirect("accounts:forgotten")
    return render(request, "accounts/forgotten.html", {"form": form}, status=status)


@ungated
@never_cache
@sensitive_post_parameters()
@submit_once
def reset(request: HttpRequest, public_id: str, secret: str) -> HttpResponse:
    """An account gets a new password. A guest, who has none, gets their games back."""
    person = Person.objects.filter(public_id=public_id, is_active=True, is_staff=False).first()
    if person is None or not resets.tokens.check_token(person, secret):
        return _spent(request)
    is_sent = request.method == "POST"
    form = None if person.is_guest else NewPasswordForm(person, request.POST if is_sent else None)
    if not is_sent or (form and not form.is_valid()):
        context = {"form": form, "owner": person, "name": person_name(person)}
        context |= arrivals.stakes(request, person)
        status = Invalid.status if is_sent else 200
        return render(request, "accounts/reset.html", context, status=status)
    password = form.cleaned_data["new_password1"] if form else None
    response = _enter(request, person, partial(_shut_others_out, person, password))
    if password and response.status_code != Missing.status:
        sessions.note_password(request)
    return response


def _shut_others_out(person: Person, password: str | None) -> bool:
    try:
        services.set_password(person, person.username, password)
    except Conflict:
        return False
    return True


@ungated
@never_cache
@submit_once
def mailed(request: HttpRequest, public_id: str, secret: str) -> HttpResponse:
    """The link that was asked for at a table. It signs in this browser, and signs out none."""
    person = Person.objects.filter(public_id=public_id, is_active=True, is_staff=False).first()
    if person and person == visitor(request):
        return redirect(arrivals.onward(request))
    if person is None or not seat_links.tokens.check_token(person, secret):
        return _spent(request)
    if request.method != "POST":
        return _ask(
            request, person, _("This link signs you in here. Your other devices stay signed in.")
        )
    return _enter(request, person, partial(seat_links.use_up, person), is_linked=True)


@ungated
@never_cache
@submit_once
def once(request: HttpRequest, secret: str) -> HttpResponse:
    """An admin's link. Whoever comes by it may choose a new password without the old one."""
    if (found := credentials.find(CredentialKind.SIGN_IN_LINK, secret)) is None:
        return _spent(request)
    if request.method != "POST":
        return _ask(request, found.person, _("This link from an admin signs you in, once."))
    response = _enter(request, found.person, partial(credentials.use_up, found))
    person = visitor(request)
    if response.status_code == Missing.status or person is None or person.is_guest:
        return response
    sessions.waive_password(request)
    feedback.confirm(request, _("You are signed in. Choose a new password below."))
    return redirect(arrivals.by_way_of_claims(request, reverse("accounts:account")))


@ungated
@never_cache
@submit_once
def app(request: HttpRequest, secret: str) -> HttpResponse:
    """An installed app opens this at every start, long after the link is spent."""
    found = credentials.find(CredentialKind.APP_LINK, secret)
    if request.method == "POST":
        if found is None:
            return _spent(request)
        # If the session that vouches came by a link, revoking that ends this one too.
        is_linked = LinkedBrowser.objects.filter(pk=found.session_id).exists()
        return _enter(request, found.person, partial(credentials.use_up, found), is_linked)
    if visitor(request):
        return redirect("/")
    if found:
        return _ask(request, found.person, _("Bring your name and your games into this app."))
    messages.info(request, _("For your games, sign in, or add the site to your home screen again."))
    return redirect("/")


def _ask(request: HttpRequest, person: Person, lead: str) -> HttpResponse:
    """Only a POST signs in, because mail and chat apps fetch the links that they are sent."""
    context = {"name": person_name(person), "lead": lead, **arrivals.stakes(request, person)}
    return render(request, "accounts/device.html", context)


def _enter(
    request: HttpRequest, person: Person, spend: Callable[[], bool], is_linked: bool = False
) -> HttpResponse:
    """`spend` uses the link up, and says whether it was the first to."""
    limits.SIGN_INS.spend_for(request)
    event = arrivals.bring_along(request, person)
    if not spend():
        return _spent(request)
    arrivals.begin(request, person)
    if is_linked:
        devices.admit(person, str(request.session.session_key))
    return welcome(request, person, event)


def _spent(request: HttpRequest) -> HttpResponse:
    return dead_link(request, _("This link has been used, or has expired. Ask for a new one."))
