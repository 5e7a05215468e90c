# The full image has the C compiler that the engine is built with.
FROM python:3.13 AS build
RUN python -m venv /opt/icehouse
COPY . /source
RUN /opt/icehouse/bin/pip install --no-cache-dir --constraint /source/constraints.txt /source

FROM python:3.13-slim
RUN useradd --uid 10001 --create-home icehouse && install -d -o icehouse -m 700 /data
COPY --from=build /opt/icehouse /opt/icehouse
ENV PATH=/opt/icehouse/bin:$PATH ICEHOUSE_DATA_DIR=/data PYTHONUNBUFFERED=1
USER icehouse
WORKDIR /home/icehouse
EXPOSE 8000
CMD ["icehouse", "serve", "--host", "0.0.0.0"]
