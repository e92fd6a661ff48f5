"""A class that keeps tapping through the API, and simulations that last long enough to be interrupted."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random
from threading import Event
from uuid import uuid4

import requests

from simulation import engine
from tests.servers import wait_until

LONGEST_PAUSE_SECONDS = 0.5
PATIENCE_SECONDS = 180


class Student:
    """Owns one phone, and repeats a tap with the same key until it is answered, as the pages do."""

    def __init__(self, site, code, side):
        self.site, self.side = site, side
        joined = site.api("POST", "join/", code=code).json()
        self.token, self.path = joined["token"], f"sessions/{joined['session']}/"
        self.phone = self.read("")["phones"][side]
        self.acknowledged = []
        self.setbacks = Counter()
        self.chance = Random(side)

    def read(self, what):
        return self.site.api("GET", self.path + what, self.token).json()

    def tap(self):
        move = {"phone": self.side, "type": "undo"}
        if not self.phone["watched"] or (len(self.phone["watched"]) < 6 and self.chance.random() < 0.6):
            move |= {"type": "watch", "card": self.chance.choice(self.phone["offer"])["card"]}
        body = {**move, "key": str(uuid4()), "revision": self.phone["revision"]}
        answer = wait_until(lambda: self._send(body), PATIENCE_SECONDS)
        self.acknowledged.append(move)
        self.phone = answer["phones"][self.side]

    def _send(self, body):
        try:
            answer = self.site.api("POST", f"{self.path}actions/", self.token, **body)
        except requests.RequestException:
            self.setbacks["unreachable"] += 1
            return None
        if answer.status_code == 503:
            self.setbacks[answer.json()["code"]] += 1
            return None
        assert answer.status_code in (200, 201), answer.text
        return answer.json()

    def stored(self):
        return [move for move in self.read("history/")["actions"] if move["phone"] == self.side]


class Class:
    def __init__(self, site, pairs=3):
        self.room = site.api("POST", "rooms/", site.teacher_token, name="Under load").json()
        self.students = [Student(site, self.room["code"], side) for side in ("left", "right") * pairs]
        self._tappers = []

    @property
    def setbacks(self):
        return sum((student.setbacks.copy() for student in self.students), Counter())

    @contextmanager
    def tapping(self, flat_out=False):
        """Afterwards every history must be exactly what was acknowledged: none lost, none doubled."""
        over = Event()

        def keep_tapping(student):
            pause = 0
            while not over.wait(pause):
                began = time.monotonic()
                student.tap()
                # The worker runs at the lowest priority, so on a slow machine the class must leave it time.
                pause = 0 if flat_out else min(20 * (time.monotonic() - began), LONGEST_PAUSE_SECONDS)

        with ThreadPoolExecutor(len(self.students)) as pool:
            self._tappers = [pool.submit(keep_tapping, student) for student in self.students]
            try:
                self.wait_for_taps()
                yield self
                self.wait_for_taps()
            finally:
                over.set()
        for tapper, student in zip(self._tappers, self.students, strict=True):
            tapper.result()
            assert student.stored() == student.acknowledged

    def wait_for_taps(self):
        """Until everybody has had two more taps answered, so one that was sent from now on."""
        goals = [len(student.acknowledged) + 2 for student in self.students]
        for student, goal, tapper in zip(self.students, goals, self._tappers, strict=True):
            while len(student.acknowledged) < goal:
                assert not tapper.done(), tapper.exception()
                time.sleep(0.01)


class Simulation:
    def __init__(self, site, seed, seconds=None):
        """One world, or as many as take about that long."""
        self.site, self.request = site, engine.Request.from_data({"seed": seed})
        if seconds:
            self.request = self.request.replace(worlds=engine.worlds_that_fit(self.request, seconds))
        answer = site.api("POST", "runs/", site.teacher_token, seed=seed, worlds=self.request.worlds)
        assert answer.status_code == 202, answer.text
        self.path = f"runs/{answer.json()['id']}/"

    def read(self):
        return self.site.api("GET", self.path).json()

    def wait_until_under_way(self):
        wait_until(lambda: self.read()["progress"], PATIENCE_SECONDS)

    def check_result(self):
        """It ends, with the result of a run that nothing disturbed."""
        expected = json.loads(json.dumps(engine.run(self.request)))
        wait_until(lambda: self.read().get("status") in ("done", "failed"), PATIENCE_SECONDS)
        assert self.read()["result"] == expected
