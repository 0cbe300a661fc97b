# Three nodes, PostgreSQL, NATS and HAProxy, on http://localhost:8080/. In this folder:
#   for name in POSTGRES_PASSWORD NATS_PASSWORD ADMIN_KEY; do
#       echo "$name=x$(openssl rand -hex 16)"
#   done > .env
#   docker compose up --detach --build
x-node: &node
  build: ../..
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
    nats: { condition: service_started }
  environment:
    SANDTABLE_STORE: postgres://sandtable:${POSTGRES_PASSWORD:?set it in .env}@postgres/sandtable
    SANDTABLE_NATS: nats://sandtable:${NATS_PASSWORD:?set it in .env}@nats:4222
    SANDTABLE_ADMIN_KEY: ${ADMIN_KEY:?set it in .env}
    # No port is published, so only HAProxy connects, from one of Docker's private ranges.
    SANDTABLE_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  read_only: true
  tmpfs: /tmp
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  stop_grace_period: 1m

services:
  node1: *node
  node2: *node
  node3: *node

  postgres:
    image: docker.io/library/postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: sandtable
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - rooms:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=sandtable]
      interval: 2s
      retries: 30

  nats:
    image: docker.io/library/nats:2
    restart: unless-stopped
    command: [--user, sandtable, --pass, "${NATS_PASSWORD:?set it in .env}"]

  haproxy:
    image: docker.io/library/haproxy:2.6
    restart: unless-stopped
    depends_on: [node1, node2, node3]
    # IPv4 only: Docker would relay all IPv6 visitors to this network from one address.
    ports: ["0.0.0.0:8080:8080"]
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro

volumes:
  rooms:
