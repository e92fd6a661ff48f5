"""Notices between processes, over Redis. Without Redis there is one web process and nothing to relay."""

import asyncio
import logging
import secrets
from contextlib import suppress
from functools import cache

import redis
import redis.asyncio
from django.conf import settings
from redis.backoff import NoBackoff
from redis.retry import Retry

from lessons.rooms.live.hub import hub

logger = logging.getLogger(__name__)

RETRY_SECONDS = 3
_THIS_PROCESS = secrets.token_hex(8)


@cache
def _topic() -> str:
    # Redis shares its channels between numbered databases, and so between installations.
    return f"feedloop.notices.{_client().get_connection_kwargs().get('db', 0)}"


@cache
def _client() -> redis.Redis:
    # One immediate retry replaces a connection that Redis has closed; more would hold up the tap.
    return redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=0.25, socket_connect_timeout=0.25, retry=Retry(NoBackoff(), 1)
    )


def send(channel: str, notice: str) -> None:
    if settings.REDIS_URL:
        # The other processes notice the outage themselves, and have their pages refetch.
        with suppress(redis.RedisError):
            _client().publish(_topic(), f"{_THIS_PROCESS} {channel} {notice}")


async def receive_forever() -> None:
    while settings.REDIS_URL:
        try:
            await _receive()
        except (redis.RedisError, OSError) as error:
            logger.warning("Redis is unreachable (%s); pages fall back to refetching.", type(error).__name__)
            hub.mark_deaf()
            await asyncio.sleep(RETRY_SECONDS)


async def _receive() -> None:
    client = redis.asyncio.Redis.from_url(
        settings.REDIS_URL, decode_responses=True, socket_keepalive=True, socket_timeout=None
    )
    async with client, client.pubsub() as subscription:
        await subscription.subscribe(_topic())
        async for message in subscription.listen():
            if message["type"] == "subscribe":
                hub.mark_listening()
                continue
            sender, channel, notice = message["data"].split(" ", 2)
            if sender != _THIS_PROCESS:
                hub.deliver(channel, notice)
