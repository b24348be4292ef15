# The full image has the compiler that SQLite needs where it has no prebuilt binary.
FROM node:22-bookworm AS build
WORKDIR /source
COPY . .
RUN npm pack --pack-destination /tmp
WORKDIR /app
RUN npm install --omit=dev --no-audit --no-fund /tmp/fareground-*.tgz

FROM node:22-bookworm-slim
COPY --from=build /app /app
RUN install -d -o node -g node -m 700 /data
USER node
ENV PATH=/app/node_modules/.bin:$PATH FAREGROUND_HOST=0.0.0.0 FAREGROUND_DATA_DIR=/data PORT=3000
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --start-period=30s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["fareground"]
CMD ["serve"]
