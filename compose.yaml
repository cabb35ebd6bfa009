# echo "POSTGRES_PASSWORD=$(openssl rand -hex 16)" > .env && docker compose up --detach
services:
  app:
    build: .
    restart: unless-stopped
    # Docker publishes past a firewall such as ufw, so only this machine is let in unless .env says otherwise.
    ports:
      - "${THREESOMES_PUBLISH:-127.0.0.1:8000}:8000"
      - "${THREESOMES_PUBLISH_HTTPS:-127.0.0.1:8443}:8443"
    environment:
      DATABASE_URL: postgresql://threesomes:${POSTGRES_PASSWORD:?put one in .env, of letters and digits}@db/threesomes
      THREESOMES_PROXIES: ${THREESOMES_PROXIES:-0}
      THREESOMES_PUBLIC_URL: ${THREESOMES_PUBLIC_URL:-}
    volumes:
      # For its own certificate.
      - app:/data
    depends_on:
      db:
        condition: service_healthy

  db:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: threesomes
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put one in .env, of letters and digits}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "threesomes"]
      interval: 5s
      retries: 12

volumes:
  app:
  database:
