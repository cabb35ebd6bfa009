FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/threesomes \
    && /opt/threesomes/bin/pip install --no-cache-dir "/source[postgres]"

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --no-create-home --home-dir /data --shell /usr/sbin/nologin threesomes \
    && install --directory --owner threesomes --group threesomes /data
COPY --from=build /opt/threesomes /opt/threesomes
ENV PATH=/opt/threesomes/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    THREESOMES_DATA_DIR=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000 8443
HEALTHCHECK --interval=30s --timeout=10s --start-period=30s \
    CMD ["python", "-c", "import http.client, sys; from threesomes.webapp.settings import Settings; c = http.client.HTTPConnection('127.0.0.1', Settings.from_environment().port); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
# On Linux this runs gunicorn.
CMD ["threesomes", "serve"]
