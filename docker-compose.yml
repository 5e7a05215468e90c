# The site on PostgreSQL and Redis, behind Caddy. See docs/hosting.md.
#
#   ICEHOUSE_URL=https://games.example.org docker compose up --detach

name: icehouse

x-site: &site
  build: .
  init: true
  environment:
    ICEHOUSE_URL: &url ${ICEHOUSE_URL:-http://localhost}
    ICEHOUSE_NAME: ${ICEHOUSE_NAME:-}
    ICEHOUSE_OWNER: ${ICEHOUSE_OWNER:-}
    ICEHOUSE_CONTACT: ${ICEHOUSE_CONTACT:-}
    ICEHOUSE_ACCESS: ${ICEHOUSE_ACCESS:-}
    ICEHOUSE_CHAT: ${ICEHOUSE_CHAT:-}
    ICEHOUSE_BACKUPS: ${ICEHOUSE_BACKUPS:-}
    ICEHOUSE_ACCESS_LOG: ${ICEHOUSE_ACCESS_LOG:-}
    ICEHOUSE_RATE_LIMITS: ${ICEHOUSE_RATE_LIMITS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    ICEHOUSE_EMAIL_FROM: ${ICEHOUSE_EMAIL_FROM:-}
    ICEHOUSE_PUSH_HOSTS: ${ICEHOUSE_PUSH_HOSTS:-}
    ICEHOUSE_METRICS_TOKEN: ${ICEHOUSE_METRICS_TOKEN:-}
    ICEHOUSE_PROXIES: "1"
    DATABASE_URL: postgres://icehouse@postgres/icehouse
    DATABASE_PASSWORD_FILE: &password /password/postgres
    REDIS_URL: redis://redis:6379/0
  volumes:
    - site:/data # The secret key is made here once, and every process reads it.
    - password:/password:ro

x-after-migration: &after-migration
  migrate: { condition: service_completed_successfully }
  redis: { condition: service_healthy }

x-health: &health
  interval: 5s
  timeout: 15s
  retries: 5
  start_period: 30s

services:
  proxy:
    image: caddy:2.11-alpine
    # Caddy would take a slash at the address's end to mean the home page alone.
    command:
      - sh
      - -c
      - ICEHOUSE_URL=$${ICEHOUSE_URL%/} exec caddy run --config /etc/caddy/Caddyfile
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      ICEHOUSE_URL: *url
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, nc, -z, 127.0.0.1, "80"]

  web:
    <<: *site
    command: [icehouse, serve, --host, 0.0.0.0, --no-migrate, --no-worker]
    deploy:
      replicas: ${ICEHOUSE_WEB_PROCESSES:-2}
    restart: unless-stopped
    depends_on: *after-migration
    healthcheck:
      <<: *health
      test:
        - CMD
        - python
        - -c
        - import urllib.request as web; web.urlopen("http://127.0.0.1:8000/healthz")

  worker:
    <<: *site
    command: [icehouse, worker, --touch, /tmp/alive]
    restart: unless-stopped
    depends_on: *after-migration
    healthcheck:
      <<: *health
      test: [CMD-SHELL, find /tmp/alive -mmin -1 | grep -q .]

  migrate:
    <<: *site
    command: [icehouse, migrate, --no-input]
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    image: &postgres postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: icehouse
      POSTGRES_PASSWORD_FILE: *password
    volumes:
      - postgres:/var/lib/postgresql/data
      - password:/password:ro
    depends_on:
      password: { condition: service_completed_successfully }
    healthcheck:
      <<: *health
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, icehouse]

  # Makes up the database's password at the first start.
  password:
    image: *postgres
    environment:
      FILE: *password
    command: [sh, -c, 'test -s "$$FILE" || head -c 33 /dev/urandom | base64 > "$$FILE"']
    volumes:
      - password:/password

  # It only passes messages and counts limits, so it saves nothing.
  redis:
    image: redis:8-alpine
    command: [redis-server, --save, ""]
    restart: unless-stopped
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, ping]

volumes:
  certificates:
  password:
  postgres:
  site:
