# From the project's root: docker build -f deploy/Dockerfile -t wuren .
FROM rust:1.95-bookworm AS build
WORKDIR /source
# Dockerfile.dockerignore names what this takes.
COPY . .
RUN cargo build --release --locked

FROM debian:bookworm-slim
# curl is for the health check.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates curl && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home wuren && install -d -o wuren -m 0700 /data
COPY --from=build /source/target/release/wuren /usr/local/bin/wuren
USER 10001
ENV WUREN_DATA=/data WUREN_LISTEN=0.0.0.0:8080 WUREN_MQTT_LISTEN=0.0.0.0:1883
VOLUME /data
# 443 is for built-in HTTPS, such as with WUREN_ACME_DOMAIN.
EXPOSE 8080 443 1883
HEALTHCHECK --interval=10s --start-period=60s CMD ["curl", "-fsS", "http://127.0.0.1:8080/readyz"]
ENTRYPOINT ["wuren"]
CMD ["serve"]
