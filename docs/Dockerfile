# See operating.md. From the root of the checkout: docker build -f docs/Dockerfile -t makao .
FROM python:3.13-slim

WORKDIR /src
# By name, so that no .env and no database gets into the image.
COPY pyproject.toml constraints.txt README.md ./
COPY core core
COPY ladder ladder
COPY tgbot tgbot
RUN pip install --no-cache-dir --constraint constraints.txt '.[postgres]' \
    && useradd --uid 10001 makao \
    && install -d -o makao /data

USER makao
WORKDIR /data
VOLUME /data
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:9642/health')"]
ENTRYPOINT ["makao"]
