FROM python:3.11-slim AS build
WORKDIR /src
RUN python -m venv /opt/ariel
COPY requirements.txt ./
RUN /opt/ariel/bin/pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY migrations migrations
COPY app app
COPY client/ariel_client client/ariel_client
RUN /opt/ariel/bin/pip install --no-cache-dir --no-deps . && /opt/ariel/bin/pip check
RUN ARIEL_MODEL_FOLDER=/opt/ariel/models /opt/ariel/bin/ariel models \
    && chmod -R a+rX /opt/ariel/models

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home ariel && install -d -o ariel /data
COPY --from=build /opt/ariel /opt/ariel
ENV PATH=/opt/ariel/bin:$PATH ARIEL_DATABASE_URL=sqlite:////data/ariel.db ARIEL_MODEL_FOLDER=/opt/ariel/models
USER 10001
WORKDIR /data
EXPOSE 8000
# http.client knows no proxies, so HTTP_PROXY cannot divert the check.
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import http.client, sys; c = http.client.HTTPConnection('127.0.0.1', 8000, timeout=4); c.request('GET', '/readyz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["ariel"]
CMD ["serve", "--host", "0.0.0.0"]
