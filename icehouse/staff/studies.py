"""The admin's review of studies: their list, the words of each, and acts on them."""

from functools import partial
from typing import Any, NamedTuple

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from icehouse.cases.models import Case
from icehouse.lib.refusals import Forbidden
from icehouse.lib.text import printable
from icehouse.people.guests import require_visitor
from icehouse.people.models import Person
from icehouse.staff import search
from icehouse.staff.access import may_moderate, may_review, only, require_impartial
from icehouse.staff.deeds import Deed, ask
from icehouse.staff.pages import admin_page
from icehouse.staff.queue import case_rows
from icehouse.staff.read_only import ReadOnlyAdmin
from icehouse.study.models import Editor, HiddenComment, Study
from icehouse.study.studies import listing, moderation
from icehouse.study.studies.passages import Passage, passages
from icehouse.study.studies.reading import Reading, is_study_id, read_study
from icehouse.tables.models import Table
from icehouse.tables.presenters.labels import person_name
from icehouse.tables.visibility import Viewer

_PASSAGES_A_PAGE = 100
#: On a person's page, where each study's tree must be read.
_STUDIES_SHOWN, _PASSAGES_OF_EACH = 10, 5
_LONGEST_SEARCH = 300


class Written(NamedTuple):
    """What one person wrote in a study."""

    study: Study
    title: str
    passages: list[Passage]
    more: int


class _Titled(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        for row in listing.listed(self.result_list, require_visitor(request)):
            vars(row.study)["heading"] = row.title


class StudyAdmin(ReadOnlyAdmin):
    """It neither searches nor sorts by a study's words, which would give away those held back."""

    list_display = ["heading", "owned_by", "shown", "created"]
    list_display_links = ["heading"]
    list_per_page = 50
    search_fields = ["=id"]
    search_help_text = gettext_lazy("A study’s link, or an editor’s name")
    ordering = ["-created_at"]
    change_list_template = "staff/any_list.html"

    def get_urls(self) -> list[URLPattern]:
        page = self.admin_site.admin_view(only(may_review, _page))
        act = self.admin_site.admin_view(only(may_moderate, _moderate))
        name = "study_study_moderate"
        return [
            *super().get_urls(),
            path("<slug:study_id>/change/", page, name="study_study_change"),
            path("<slug:study_id>/<slug:action>/", act, name=name),
            path("<slug:study_id>/<slug:action>/<int:number>/", act, name=name),
            path("<slug:study_id>/<slug:action>/<int:number>/<slug:node>/", act, name=name),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Study]:
        return listing.for_a_list(Study.objects.all())

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _Titled

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Studies")})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "editors__person"

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Study], search_term: str
    ) -> tuple[QuerySet[Study], bool]:
        if not (term := printable(search_term[:_LONGEST_SEARCH])):
            return queryset, False
        ids = filter(is_study_id, term.partition("?")[0].split("/"))
        editors = Editor.objects.filter(person__in=Person.objects.filter(search.called(term)))
        return queryset.filter(Q(pk__in=[*ids]) | Q(pk__in=editors.values("study"))), False

    @admin.display(description=gettext_lazy("Title"))
    def heading(self, study: Study) -> str:
        return str(vars(study)["heading"])

    @admin.display(description=gettext_lazy("Owner"))
    def owned_by(self, study: Study) -> str:
        return person_name(study.owner)

    @admin.display(description=gettext_lazy("status"), ordering="is_hidden")
    def shown(self, study: Study) -> str:
        return _("Hidden by an admin") if study.is_hidden else ""

    @admin.display(description=gettext_lazy("Created"), ordering="created_at")
    def created(self, study: Study) -> Any:
        return study.created_at


def is_playing(admin_id: int | None, table: Table | None) -> bool:
    """Such an admin gets no more of a study than any reader."""
    if not table or table.has_ended:
        return False
    viewer = Viewer.of(table, admin_id)
    return viewer.has_sat


def written_by(request: HttpRequest, person: Person) -> dict[str, Any]:
    """The context of `staff/their_studies.html`."""
    theirs = Study.objects.filter(pk__in=Editor.objects.filter(person=person).values("study"))
    found = []
    for study in theirs.order_by("-changed_at")[:_STUDIES_SHOWN]:
        reading = _read(request, study)
        own = [each for each in passages(reading) if each.node and each.author == person]
        shown = own[:_PASSAGES_OF_EACH]
        found.append(Written(study, reading.title, shown, len(own) - len(shown)))
    return {"studies": found}


def evidence(request: HttpRequest, case: Case) -> dict[str, Any]:
    """The context of `staff/study_case.html`."""
    is_withheld = is_playing(request.user.pk, case.table)
    quotes = case.quotes.none() if is_withheld else case.quotes.select_related("author")
    return {
        "study": Study.objects.filter(pk=case.study_id).defer("notes").first(),
        "is_withheld": is_withheld,
        "quotes": Paginator(quotes.order_by("pk"), _PASSAGES_A_PAGE).get_page(
            request.GET.get("page")
        ),
    }


def _read(request: HttpRequest, study: Study) -> Reading:
    return read_study(study, as_editor=not is_playing(request.user.pk, study.table))


def _hidden_comments(request: HttpRequest, study: Study) -> QuerySet[HiddenComment]:
    hidden = HiddenComment.objects.filter(editor__study=study).select_related("editor__person")
    return hidden.none() if is_playing(request.user.pk, study.table) else hidden.order_by("pk")


def _page(request: HttpRequest, study_id: str) -> HttpResponse:
    study = get_object_or_404(Study, pk=study_id)
    reading = _read(request, study)
    pages = Paginator(list(passages(reading)), _PASSAGES_A_PAGE)
    context = {
        "title": reading.title,
        "study": study,
        "game": reading.analysis.source.record.start.game.title,
        "is_late": reading.is_late,
        "editors": study.editors.select_related("person").order_by("pk"),
        "passages": pages.get_page(request.GET.get("page")),
        "hidden_comments": _hidden_comments(request, study),
        "cases": case_rows(Case.objects.filter(study_id=study.id).order_by("-opened_at")),
    }
    return admin_page(request, "staff/study.html", context)


def _moderate(
    request: HttpRequest, study_id: str, action: str, number: int = 0, node: str = ""
) -> HttpResponse:
    study = get_object_or_404(Study, pk=study_id)
    require_impartial(request, [*study.editors.values_list("person", flat=True)])
    reading = _read(request, study)
    match action:
        case "hide":
            deed = Deed(
                _("Hide the study"),
                _("Only admins can read it, until it is restored. Its owner is told why."),
                partial(moderation.hide, study.id, hidden=True),
            )
        case "restore":
            deed = Deed(
                _("Restore the study"),
                _("Its links work again, and its owner is told why."),
                partial(moderation.hide, study.id, hidden=False),
            )
        case "hide-comment":
            shown = reading.analysis.tree.nodes.get(node)
            deed = Deed(
                _("Hide a comment"),
                _("Only admins see it from now on. Its author is told why."),
                partial(moderation.hide_comment, study.id, editor_id=number, node=node),
                quote=shown.comment_by(number) if shown else "",
            )
        case "show-comment":
            hidden = _hidden_comments(request, study).filter(pk=number).first()
            deed = Deed(
                _("Show a comment again"),
                _("It returns to its move, and its author is told why."),
                partial(moderation.show_comment, study.id, comment_id=number),
                quote=hidden.text if hidden else "",
            )
        case _:
            raise Http404
    if number and is_playing(request.user.pk, study.table):
        raise Forbidden(_("This concerns you, so another admin must deal with it."))
    return ask(request, deed, reverse("admin:study_study_change", args=[study.id]), reading.title)
