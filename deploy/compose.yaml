# Sandtable behind Caddy, with automatic HTTPS. In this folder:
#   echo DOMAIN=sand.example.org > .env && docker compose up --detach --build
services:
  sandtable:
    build: ..
    restart: unless-stopped
    environment:
      # No port is published, so only Caddy connects, from one of Docker's private ranges.
      SANDTABLE_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd5a:9d7a:b1e0::/64
    volumes:
      - rooms:/var/lib/sandtable
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 1m

  caddy:
    image: docker.io/library/caddy:2
    restart: unless-stopped
    depends_on: [sandtable]
    environment:
      DOMAIN: ${DOMAIN:?set DOMAIN to the name that points at this machine}
      UPSTREAM: sandtable:8080
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

# Without IPv6 in this network, Docker relays IPv6 visitors to Caddy from one address of its own, and
# they share one set of limits. Before Docker 27 the daemon also needs its ip6tables setting.
networks:
  default:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd5a:9d7a:b1e0::/64

volumes:
  rooms:
  certificates:
