# The full image has the C compiler that the engine is built with.
FROM python:3.13 AS build
COPY . /source
# pip would not hold an isolated build to the pins, so the build tools get an environment of ours.
RUN python -m venv /opt/tools \
    && /opt/tools/bin/pip install --no-cache-dir --constraint /source/constraints.txt \
        hatchling mypy setuptools \
    && /opt/tools/bin/pip wheel --no-cache-dir --constraint /source/constraints.txt \
        --no-build-isolation --wheel-dir /opt/wheels /source
RUN python -m venv /opt/icehouse \
    && /opt/icehouse/bin/pip install --no-cache-dir --no-index /opt/wheels/*.whl

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home icehouse && install -d -o icehouse -m 700 /data
COPY --from=build /opt/icehouse /opt/icehouse
ENV PATH=/opt/icehouse/bin:$PATH ICEHOUSE_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
USER icehouse
WORKDIR /home/icehouse
EXPOSE 8000
CMD ["icehouse", "serve", "--host", "0.0.0.0"]
