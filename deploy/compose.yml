# One machine, on SQLite: docker compose -f deploy/compose.yml up -d --build
# `docker compose -f deploy/compose.yml logs` has the link that creates the owner.
name: wuren

services:
  wuren:
    build: { context: .., dockerfile: deploy/Dockerfile }
    image: wuren
    restart: unless-stopped
    # Requests and then jobs get 20 seconds each to finish.
    stop_grace_period: 60s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    environment:
      # A proxy on the host, which adds TLS, arrives from this network's gateway.
      WUREN_TRUSTED_PROXY: 172.30.0.1/32
      WUREN_MONITOR_URL:
    ports:
      - 127.0.0.1:8080:8080
      # Without TLS: open it only to a private network or a VPN.
      - ${MQTT_ADDRESS:-127.0.0.1}:1883:1883
    volumes: [data:/data]
    # Exports are written here.
    tmpfs: [/tmp]
    logging: { driver: local }

networks:
  default:
    ipam:
      config: [{ subnet: 172.30.0.0/24, gateway: 172.30.0.1 }]

volumes:
  data:
