# The bot, with Caddy in front of its live table. See operating.md.
# Point a domain at this machine, open ports 80 and 443, and in the root of the checkout put
# these lines in .env, where any other setting goes too:
#
#   COMPOSE_FILE=docs/compose.yaml
#   COMPOSE_PROJECT_NAME=makao
#   MAKAO_TOKEN=123456:ABC-def
#   MAKAO_DOMAIN=makao.example.org
#
# Then, also there:
#
#   chmod 600 .env
#   docker compose up --detach --build
#   docker compose exec bot makao setup     # prints the link that makes you the owner
#   docker compose exec bot makao doctor
#
# A command that needs a stopped bot, such as `restore` or `copy`, goes like this:
#
#   docker compose stop bot && docker compose run --rm bot restore && docker compose up --detach
#
# The bot starts with a new database in a volume, and not with the checkout's makao.db.
# `docker compose down --volumes` deletes that database and all its backups.

services:
  bot:
    build:
      context: ..
      dockerfile: docs/Dockerfile
    env_file: ../.env
    environment:
      MAKAO_TOKEN: ${MAKAO_TOKEN:?put the token from BotFather in .env}
      MAKAO_PUBLIC_URL: https://${MAKAO_DOMAIN:?put a name like makao.example.org in .env}
      # These go before .env, since Caddy and the image's health check count on them.
      MAKAO_PUBLIC_LISTEN: 0.0.0.0:8080
      MAKAO_WEBHOOK_LISTEN: 0.0.0.0:8080
      MAKAO_METRICS_LISTEN: 127.0.0.1:9642
    volumes:
      - data:/data
    init: true
    cap_drop: [ALL]
    restart: unless-stopped
    logging: &rotated
      driver: local

  caddy:
    image: caddy:2
    environment:
      MAKAO_DOMAIN: ${MAKAO_DOMAIN:?put a name like makao.example.org in .env}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped
    logging: *rotated

volumes:
  # The database and its backups. The manual's `docker run` uses the same volume.
  data:
    name: makao
  certificates:
