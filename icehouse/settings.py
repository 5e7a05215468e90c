"""The site's settings. What a host may change comes from the environment: see docs/hosting.md."""

from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from icehouse.hosting import environment, logs
from icehouse.hosting.mail import mail_settings

_PACKAGE = Path(__file__).resolve().parent
# A wheel holds templates/ and static/ inside the package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_DAY = 24 * 60 * 60

# What a host chooses

SITE_NAME = environment.text("ICEHOUSE_NAME", "Icehouse")
OWNER = environment.text("ICEHOUSE_OWNER")
CONTACT = environment.text("ICEHOUSE_CONTACT")
IS_INVITED = environment.choice("ICEHOUSE_ACCESS", "open", "invited") == "invited"
ACCESS_IS_STATED = bool(environment.text("ICEHOUSE_ACCESS"))
CHAT = environment.choice("ICEHOUSE_CHAT", "on", "phrases", "off")
PUBLIC_URL = environment.public_url()
# Daphne is given no certificate, so an https address always means a proxy in front.
_IS_HTTPS = PUBLIC_URL.startswith("https:")
PROXIES = environment.count("ICEHOUSE_PROXIES", default=int(_IS_HTTPS))
PROXY_MUST_BE_LOCAL = not environment.text("ICEHOUSE_PROXIES")
RATE_LIMITS = environment.switch("ICEHOUSE_RATE_LIMITS", default=True)
ACCESS_LOG = environment.switch("ICEHOUSE_ACCESS_LOG", default=False)
DEBUG = environment.switch("ICEHOUSE_DEBUG", default=False)
REDIS_URL = environment.redis_url()
DATA_DIR = environment.data_folder()
SECRET_KEY = environment.secret_key(DATA_DIR)  # icehouse.hosting.keys sets its fallbacks.
DATABASES = {"default": environment.database(DATA_DIR)}
BACKUP_DIR = environment.backup_folder(DATA_DIR)
BACKUP_DAYS, BACKUP_WEEKS = 7, 4  # The privacy page states these.
METRICS_TOKEN = environment.text("ICEHOUSE_METRICS_TOKEN")
PUSH_HOSTS = environment.items("ICEHOUSE_PUSH_HOSTS")

_MAIL = mail_settings()
MAIL_IS_ON = bool(_MAIL)
globals().update(_MAIL)  # Django's own EMAIL_* and DEFAULT_FROM_EMAIL.

# The parts

INSTALLED_APPS = [
    "icehouse.people",
    "icehouse.jobs",
    "icehouse.tables",
    "icehouse.notices",
    "icehouse.rivals",
    "icehouse.cases",
    "icehouse.announcements",
    "icehouse.clubs",
    "icehouse.board",
    "icehouse.pages",
    "icehouse.accounts",
    "icehouse.plans",
    "icehouse.lobby",
    "icehouse.study",
    "icehouse.puzzles",
    "icehouse.flags",
    "icehouse.admissions",
    "icehouse.consequences",
    "icehouse.api",
    "django_otp",
    "django_otp.plugins.otp_totp",  # Before the staff's, which removes its pages from the admin.
    "icehouse.staff",
    "icehouse.hosting",
    "icehouse.staff.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "ninja",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "icehouse.guards.compression.GZipMiddleware",
    "icehouse.pages.embeds.middleware.without_cookies",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "icehouse.guards.links.StuckLinkMiddleware",
    "icehouse.people.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "icehouse.guards.forms.FormSizeMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "icehouse.people.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "icehouse.gate.GateMiddleware",
    "icehouse.guards.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "icehouse.urls"
ASGI_APPLICATION = "icehouse.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,  # With no loaders named, Django caches what it compiles.
        "OPTIONS": {
            "builtins": ["icehouse.people.submissions"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "icehouse.lib.context.site",
            ],
            "libraries": {"assets": "icehouse.lib.assets"},
        },
    },
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},  # No upload is kept.
    "staticfiles": {"BACKEND": "icehouse.hosting.static.ReleaseStorage"},
}

# Play goes on without Redis, so no request may wait long for it.
REDIS_TIMEOUTS = {"socket_connect_timeout": 0.5, "socket_timeout": 1.0}
# No request waits for the layer, and its timeouts also count the time that the event loop is busy.
_LAYER_TIMEOUTS = {"socket_connect_timeout": 5, "socket_timeout": 5}
CHANNEL_LAYERS: dict[str, Any] = {
    "default": {
        "BACKEND": "channels.layers.InMemoryChannelLayer",
        "CONFIG": {"group_expiry": 36_500 * _DAY},  # A process joins its group once, for life.
    }
}
if REDIS_URL:
    # The other Redis layer closes idle sockets, and goes deaf when Redis restarts.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, **_LAYER_TIMEOUTS}], "prefix": "icehouse"},
    }

# People and their languages

AUTH_USER_MODEL = "people.Person"
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 60 * 60
OTP_TOTP_ISSUER = SITE_NAME
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * _DAY  # The longest that browsers allow.
# Cookies ignore ports, so each site on a host names its own. See icehouse.people.cookies.
_SITE = sha256(f"{SECRET_KEY} {DATABASES['default']['NAME']}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"icehouse_session_{_SITE}"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français"), ("pl", "Polski")]
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = "UTC"

# Guards. The limits of rate are in icehouse.guards.limits.

SOCKET_MESSAGE_BYTES = 16 * 1024
SOCKET_BACKLOG_BYTES = 1024 * 1024
REQUEST_HEAD_BYTES = 16 * 1024  # For the address, and again for the headers.
REQUEST_BODY_BYTES = 4 * 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = REQUEST_BODY_BYTES

ALLOWED_HOSTS = [".localhost", "127.0.0.1", "[::1]"]  # `serve` adds the addresses it listens on.
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(PUBLIC_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
CSRF_FAILURE_VIEW = "icehouse.guards.views.csrf_failure"
SECURE_REFERRER_POLICY = "same-origin"  # An invite's address is a secret.

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],  # This covers the site's own sockets.
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    },
}

if _IS_HTTPS:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    # Believed of any peer: one who forges it only goes without their own redirect to https.
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    MIDDLEWARE.insert(0, "icehouse.guards.redirects.unremembered")
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz(/probe)?$"]
    SECURE_HSTS_SECONDS = 365 * _DAY
    # A game site has no business binding its host's other subdomains to https, or for ever.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": logs.DiscreetFormatter}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "formatter": "discreet",
            "filters": [logs.drop_needless_traceback],
        },
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "icehouse": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},  # A refused move is not the host's concern.
        # It logs a traceback each second while Redis is down. The relay says so once.
        "channels_redis.pubsub": {"level": "CRITICAL"},
        "django.security.DisallowedHost": {"filters": [logs.name_the_cure]},
    },
}
