services:
  fareground:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 20s
    ports:
      - "127.0.0.1:3000:3000"
    environment:
      FAREGROUND_DATABASE_URL: postgresql://fareground:${POSTGRES_PASSWORD:?set it to letters and digits}@postgres/fareground
      FAREGROUND_SECRET: ${FAREGROUND_SECRET:?set it to a long random string, and keep it}
      FAREGROUND_OPERATOR_KEY: ${FAREGROUND_OPERATOR_KEY:?set it to a long random string}
      FAREGROUND_PUBLIC_URL: ${FAREGROUND_PUBLIC_URL:-}
      FAREGROUND_TRUST_PROXY: ${FAREGROUND_TRUST_PROXY:-}
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: fareground
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to letters and digits}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that the first start runs for its set-up answers on the socket.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "fareground"]
      interval: 2s
      retries: 30

volumes:
  postgres:
