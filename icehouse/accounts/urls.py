from django.urls import path

from icehouse.accounts.views import account, arriving, leaving

app_name = "accounts"
urlpatterns = [
    path("account", account.account, name="account"),
    path("account/name", account.rename, name="rename"),
    path("account/password", account.set_password, name="password"),
    path("account/link", account.make_link, name="make_link"),
    path("account/link/revoke", account.revoke_link, name="revoke_link"),
    path("account/delete", leaving.delete, name="delete"),
    path("sign-in", arriving.sign_in, name="sign_in"),
    path("sign-out", leaving.sign_out, name="sign_out"),
    path("device/<slug:secret>", arriving.device, name="device"),
]
