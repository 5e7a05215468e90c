"""The admin's pages for the links that admit people to an invited site."""

from functools import partial

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from icehouse.admissions import links, members_invites, selectors
from icehouse.admissions.models import LABEL_LENGTH, Link, LinkState
from icehouse.lib.qr import qr_svg
from icehouse.lib.site_address import site_url
from icehouse.people.guests import require_visitor
from icehouse.people.submissions import submit_once
from icehouse.staff import rosters
from icehouse.staff.deeds import Deed, ask
from icehouse.staff.pages import admin_page

_LINKS_A_PAGE = 20


class _LinkForm(forms.Form):
    label = forms.CharField(
        label=gettext_lazy("Whom it is for"),
        max_length=LABEL_LENGTH,
        required=False,
        help_text=gettext_lazy("Such as a class. Only admins see this."),
    )
    uses = forms.IntegerField(
        label=gettext_lazy("People it admits"),
        min_value=1,
        max_value=links.MOST_USES,
        initial=links.USUAL_USES,
    )
    days = forms.IntegerField(
        label=gettext_lazy("Days it works"),
        min_value=1,
        max_value=links.MOST_DAYS,
        initial=links.USUAL_DAYS,
    )


@submit_once
def admission(request: HttpRequest) -> HttpResponse:
    form = _LinkForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        link = links.make(require_visitor(request), **form.cleaned_data)
        return redirect("admin:admission_link", link.pk)
    made = Paginator(Link.objects.order_by("-created_at"), _LINKS_A_PAGE)
    context = {
        "title": _("Admission"),
        "form": form,
        "page": made.get_page(request.GET.get("page")),
        "known": selectors.already_known().count(),
        "admitted": selectors.admitted().count(),
        "expelled": selectors.expelled().count(),
        "members_admit": members_invites.do_admit(),
    }
    return admin_page(request, "staff/admission.html", context)


def link_page(request: HttpRequest, link_id: str) -> HttpResponse:
    link = get_object_or_404(Link, pk=link_id)
    context: dict[str, object] = {"title": str(link), "link": link}
    if link.state == LinkState.OPEN:
        url = site_url(request) + link.path
        context |= {"url": url, "qr": qr_svg(url)}
    return rosters.page(request, rosters.by_link(link), "staff/admission_link.html", context)


def revoke(request: HttpRequest, link_id: str) -> HttpResponse:
    link = get_object_or_404(Link, pk=link_id)
    effect = _("It admits nobody more. Those who came by it stay, unless you expel them.")
    deed = Deed(_("Revoke this link"), effect, partial(links.revoke, link=link), forms.Form)
    return ask(request, deed, reverse("admin:admission_link", args=[link.pk]), str(link))


@require_POST
def choose_members_invites(request: HttpRequest) -> HttpResponse:
    members_invites.choose(require_visitor(request), admit=request.POST.get("admit") == "on")
    messages.success(request, _("Done, and written to the log."))
    return redirect("admin:admission")
