import asyncio

from icehouse.live import relay


async def test_panels_are_drawn_again_and_again_for_as_long_as_redis_hangs(
    redis, settings, monkeypatch
):
    layer = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer"}
    hosts = [{"address": redis.url, "socket_timeout": None}]
    settings.CHANNEL_LAYERS = {"default": layer | {"CONFIG": {"hosts": hosts}}}
    settings.REDIS_URL = redis.url
    monkeypatch.setattr(relay, "_ECHO_SECONDS", 0.02)
    monkeypatch.setattr(relay, "_DEAF_AFTER_SECONDS", 0.05)
    topics, listener = asyncio.Queue(), relay.Relay()
    with redis.frozen():
        listener.subscribe(print, print, topics.put_nowait)
        try:
            async with asyncio.timeout(20):
                assert [await topics.get() for _ in range(3)] == [None] * 3
        finally:
            listener.stop()
    await relay._layer().flush()
