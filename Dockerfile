# docker build -t sandtable . && docker run --rm -p 8080:8080 -v sandtable:/var/lib/sandtable sandtable
ARG BASE=docker.io/library/debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
COPY deploy/common.sh deploy/packages.txt deploy/
RUN bash -c 'source deploy/common.sh && install_packages build'
COPY . .
RUN cmake -S . -B build -G Ninja && cmake --build build --target sandtable && strip build/sandtable

FROM ${BASE}
COPY deploy/common.sh deploy/packages.txt /tmp/deploy/
RUN bash -c 'source /tmp/deploy/common.sh && install_packages runtime health' \
    && apt-get clean && rm -rf /tmp/deploy /var/lib/apt/lists/* \
    && useradd --uid 10001 --home-dir /var/lib/sandtable sandtable \
    && install -d -m 700 -o sandtable -g sandtable /var/lib/sandtable
COPY --from=build /source/build/sandtable /usr/local/bin/sandtable
USER 10001:10001
WORKDIR /var/lib/sandtable
ENV SANDTABLE_LISTEN=0.0.0.0:8080 SANDTABLE_DATA=/var/lib/sandtable
VOLUME /var/lib/sandtable
EXPOSE 8080
# The certificate, if there is one, is not for this address.
HEALTHCHECK --interval=15s --timeout=5s CMD curl --fail --silent --show-error --insecure --noproxy '*' \
    "http${SANDTABLE_TLS_CERT:+s}://127.0.0.1:${SANDTABLE_LISTEN##*:}/healthz"
ENTRYPOINT ["sandtable"]
CMD ["serve"]
