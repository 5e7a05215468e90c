from django.urls import path

from icehouse.tables.views import chat, data, hint, invite, new, table

app_name = "tables"
urlpatterns = [
    path("new/<slug:game>", new.new_table, name="new"),
    path("join/<slug:table_id>/<str:secret>", invite.invite, name="invite"),
    path("t/<slug:table_id>", table.table_page, name="table"),
    path("t/<slug:table_id>/join", invite.invite, name="join"),
    path("t/<slug:table_id>/state", data.state, name="state"),
    path("t/<slug:table_id>/state/<int:ply>", data.moment, name="moment"),
    path("t/<slug:table_id>/chat/<int:before>", chat.earlier, name="chat"),
    path("t/<slug:table_id>/hint", hint.hint, name="hint"),
]
