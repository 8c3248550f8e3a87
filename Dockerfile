FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/requirements.lock /src \
    && rm -rf /src \
    && useradd --system --create-home --home-dir /var/lib/starmarshal starmarshal \
    && chmod 700 /var/lib/starmarshal

USER starmarshal
WORKDIR /var/lib/starmarshal
VOLUME /var/lib/starmarshal
ENTRYPOINT ["starmarshal"]
CMD ["run"]
