from django.urls import path

from icehouse.notices.views import holiday, links, memos, page, push

app_name = "notices"
urlpatterns = [
    path("account/notices", page.notices, name="page"),
    path("account/messages", memos.memos_page, name="memos"),
    path("account/push", push.subscription, name="subscription"),
    path("account/holiday", holiday.holiday, name="holiday"),
    path("address/confirm/<str:token>/", links.confirm, name="confirm"),
    path("unsubscribe/<str:token>/", links.unsubscribe, name="unsubscribe"),
    path("sw.js", push.service_worker, name="service_worker"),
]
