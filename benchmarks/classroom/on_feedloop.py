"""Feedloop under `feedloop serve`, and browsers that do what its scripts do."""

import asyncio
import html
import random
import re
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4

import aiohttp
import orjson
import psutil

from benchmarks.classroom.traffic import Student, new_browser
from tests.servers import PASSWORD, Site

FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def attribute(name: str, page: str) -> str:
    found = re.search(f'{name}="([^"]*)"', page)
    return html.unescape(found[1]) if found else ""


def field(name: str, page: str) -> str:
    return attribute(f'name="{name}" value', page)


async def fetch(browser: aiohttp.ClientSession, url: str, form: dict[str, Any] | None = None) -> str:
    body = urlencode(form).encode() if form else None
    async with browser.request("POST" if form else "GET", url, data=body, headers=form and FORM) as response:
        return (await response.read()).decode()


async def open_stream(browser: aiohttp.ClientSession, site: str, page: str) -> aiohttp.ClientResponse:
    query = {"ticket": attribute("data-ticket", page), "since": attribute("data-since", page)}
    return await browser.get(f"{site}/live/stream", params=query)


async def notices(stream: aiohttp.ClientResponse) -> AsyncIterator[dict[str, str]]:
    async with stream:
        async for line in stream.content:
            if line.startswith(b'data: {"'):
                yield orjson.loads(line[6:])


class LivePage:
    """Refetches a page as the page scripts do: on its topics, no faster than its pause, and on its timer."""

    def __init__(self, browser: aiohttp.ClientSession, url: str, page: str) -> None:
        self.browser, self.url = browser, url
        self.topics = {"all", *" ".join(re.findall(r'data-live="([^"]*)"', page)).split()}
        self.pause = int(attribute("data-live-pause", page) or 0) / 1000
        self.every = int(attribute("data-live-every", page) or 0) / 1000 or None
        self.stale = asyncio.Event()

    def hear(self, notice: dict[str, str]) -> None:
        if notice["topic"] in self.topics:
            self.stale.set()

    async def keep_fresh(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(self.every):
                    await self.stale.wait()
            self.stale.clear()
            asked_at = time.perf_counter()
            await fetch(self.browser, self.url)
            backing_off = min(20 * (time.perf_counter() - asked_at), 4)
            await asyncio.sleep(max(self.pause, backing_off) if self.pause else 0.05)


class FeedloopStudent(Student):
    step = "free-play"

    async def join(self, room: str) -> None:
        self.site, code = room.split()
        form = await fetch(self.browser, f"{self.site}/join/")
        fields = {name: field(name, form) for name in ("csrfmiddlewaretoken", "key")}
        async with self.browser.post(f"{self.site}/join/", data={**fields, "code": code}) as response:
            await self._show(str(response.url), await response.text())

    async def get_ready(self) -> None:
        while self.listeners:
            self.listeners.pop().cancel()
        url, page = await self._open_phones()
        await self._show(url, page)
        self.csrf = field("csrfmiddlewaretoken", page)
        self.phone = page[page.index(f'id="phone-{self.step}-{self.side}"') :].partition("</fieldset>")[0]
        self.browser.headers["X-Async"] = "1"

    async def _open_phones(self) -> tuple[str, str]:
        url = f"{self.site}/lesson/{self.step}/"
        return url, await fetch(self.browser, url)

    async def _show(self, url: str, page: str) -> None:
        self.pair = re.findall(r"pair\.\d+", attribute("data-channels", page))[0]
        live, stream = LivePage(self.browser, url, page), await open_stream(self.browser, self.site, page)
        self.listeners += map(asyncio.create_task, (self._listen(stream, live), live.keep_fresh()))

    async def _listen(self, stream: aiohttp.ClientResponse, live: LivePage) -> None:
        async for notice in notices(stream):
            live.hear(notice)
            if notice.get("html") and f"{self.step}-{self.side}" not in notice["html"][:80]:
                self.see_partners_tap()

    async def tap(self, dice: random.Random) -> None:
        form = {"phone": self.side, "revision": field("revision", self.phone), "key": uuid4().hex}
        form |= {"csrfmiddlewaretoken": self.csrf, **self._choose(dice)}
        self.phone = await fetch(self.browser, f"{self.site}/feeds/{self.step}/tap/", form)

    def _choose(self, dice: random.Random) -> dict[str, str]:
        """Any move that the phone shows: mostly watches, some skips, rule changes and undos."""
        answers = re.findall(r'value="((?:watch|skip) .)"', self.phone)
        roll = dice.random()
        if not answers:
            return {"move": "reset"}
        if roll < 0.2:
            rule = {"kind": dice.choice(["match", "mmr"]), "gate": dice.choice(["6", "12"])}
            return {"move": "set_rule", "weight": f"{dice.randrange(21)}/20", **rule}
        if roll < 0.3 and "aria-disabled" not in self.phone:
            return {"move": "undo"}
        return {"move": dice.choice(answers + [answer for answer in answers if "watch" in answer] * 2)}


class GuidedStudent(FeedloopStudent):
    """On a step of the lesson, where both partners fetch the whole page again after each tap."""

    step = "four-watches"

    async def _open_phones(self) -> tuple[str, str]:
        _, page = await super()._open_phones()
        question = re.findall(r"/lesson/answers/[\w-]+/", page)[0]
        prediction = {name: field(name, page) for name in ("csrfmiddlewaretoken", "option")}
        return f"{self.site}/lesson/", await fetch(self.browser, self.site + question, prediction)

    def _choose(self, dice: random.Random) -> dict[str, str]:
        return {"move": dice.choice(re.findall(r'value="(watch .)"', self.phone) or ["undo"])}


class Feedloop(Site):
    name = "Feedloop"
    student: type[FeedloopStudent] = FeedloopStudent

    def start(self) -> None:
        super().start()
        self.add_teacher()
        self.teacher: aiohttp.ClientSession | None = None
        self.dashboards: list[asyncio.Task[None]] = []
        # The worker compiles the engine once after its first start; that is not classroom traffic.
        self.wait_until_idle()

    def web_cpu_seconds(self) -> float:
        assert self.process
        processes = (psutil.Process(self.process.pid), *self.children("group_commit"))
        return sum(process.cpu_times().user + process.cpu_times().system for process in processes)

    def start_run(self, **request: int) -> str:
        return self.api("POST", "runs/", self.teacher_token, **request).json()["id"]

    def is_running(self, run: str) -> bool:
        return self.api("GET", f"runs/{run}/", self.teacher_token).json()["status"] in ("queued", "running")

    async def open_room(self, size: int) -> str:
        """A new room, with its teacher's dashboard open."""
        if not self.teacher:
            self.teacher = new_browser()
            url = f"{self.url}/accounts/sign-in/"
            csrf = field("csrfmiddlewaretoken", await fetch(self.teacher, url))
            await fetch(
                self.teacher, url, {"username": "teacher", "password": PASSWORD, "csrfmiddlewaretoken": csrf}
            )
        room = self.api("POST", "rooms/", self.teacher_token, name="Benchmark").json()
        url = f"{self.url}/teach/rooms/{room['id']}/"
        page = await fetch(self.teacher, url)
        live, stream = LivePage(self.teacher, url, page), await open_stream(self.teacher, self.url, page)

        async def listen() -> None:
            async for notice in notices(stream):
                live.hear(notice)

        self.dashboards += map(asyncio.create_task, (listen(), live.keep_fresh()))
        return f"{self.url} {room['code']}"

    async def close_rooms(self) -> None:
        for task in self.dashboards:
            if task.done():
                task.result()
            task.cancel()
        if self.teacher:
            await self.teacher.close()
        self.teacher, self.dashboards = None, []
