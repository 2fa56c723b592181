name: ariel

x-environment: &environment
  ARIEL_DATABASE_URL: postgresql://ariel@postgres/ariel
  # Outside the URL, so that the password needs no escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as docs/deployment.md shows}

x-ariel: &ariel
  build: .
  env_file: .env
  environment: *environment
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  init: true
  stop_grace_period: 40s
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully

services:
  postgres:
    image: postgres:15
    environment:
      POSTGRES_USER: ariel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, as docs/deployment.md shows}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP: the server that initialises a new volume listens on a socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ariel]
      interval: 5s
      start_period: 30s
    restart: unless-stopped

  migrate:
    <<: *ariel
    command: [migrate]
    healthcheck:
      disable: true
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  # The API and the worker both use the image's health check, which asks /readyz.
  api:
    <<: *ariel
    command: [serve, --host, 0.0.0.0, --no-worker]
    environment:
      <<: *environment
      ARIEL_ADMIN_KEY: ${ARIEL_ADMIN_KEY:?set it in .env, as docs/deployment.md shows}
    ports:
      - 127.0.0.1:8000:8000

  worker:
    <<: *ariel
    command: [worker, --host, 0.0.0.0, --port, "8000"]

volumes:
  postgres:
