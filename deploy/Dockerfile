# From the project's root: docker build --file deploy/Dockerfile --tag redditbot .

FROM python:3.11-slim AS build
WORKDIR /source
# Named one by one, so that no database or file of secrets can enter the image.
COPY pyproject.toml README.md ./
COPY redditbot redditbot
COPY rules rules
COPY templates templates
RUN python -m venv /opt/redditbot && /opt/redditbot/bin/pip install --no-cache-dir .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home redditbot \
    && install --directory --owner redditbot --mode 700 /var/lib/redditbot
COPY --from=build /opt/redditbot /opt/redditbot
ENV PATH=/opt/redditbot/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /var/lib/redditbot
VOLUME /var/lib/redditbot
ENTRYPOINT ["redditbot"]
CMD ["run", "--config", "/etc/redditbot/redditbot.toml"]
