"""The Seats tab and its endpoints, in a small and a large class: python -m benchmarks.seats"""

import statistics
import time
from collections.abc import Callable
from functools import partial

import requests

from tests.servers import Site

REPEATS = 5
MAKE_TEACHER = """
from lessons.accounts.services import add_teacher, issue_token
from tests.clients import teacher_browser
teacher = add_teacher(name="teacher")
print(issue_token(user=teacher), teacher_browser(teacher).cookies["sessionid"].value)
"""


def measure(call: Callable[[], requests.Response]) -> str:
    seconds = []
    for _ in range(REPEATS):
        started = time.perf_counter()
        response = call()
        seconds.append(time.perf_counter() - started)
        response.raise_for_status()
    return f"{statistics.median(seconds) * 1000:6.0f} ms {len(response.content) / 1000:5.0f} kB"


def main() -> None:
    with Site() as site:
        token, session = site.run("shell", "--no-imports", "-c", MAKE_TEACHER, check=True).stdout.split()
        page = partial(requests.get, cookies={"sessionid": session}, allow_redirects=False)
        for size in (30, 300):
            room = f"rooms/{site.api('POST', 'rooms/', token, name='Lecture').json()['id']}"
            names = [f"Student {number}" for number in range(size)]
            site.api("POST", f"{room}/reservations/", token, labels=names)
            site.api("POST", f"{room}/reservations/seats/", token)
            post = partial(site.api, "POST", token=token)
            calls = {
                "preview a list": partial(post, f"{room}/reservations/preview/", text="\n".join(names)),
                "shuffle": partial(post, f"{room}/seats/arrangements/", arrangement="shuffle"),
                "seats, API": partial(site.api, "GET", f"{room}/seats/", token),
                "seats, page": partial(page, f"{site.url}/teach/{room}/seats/"),
                "join slips": partial(page, f"{site.url}/teach/{room}/seats/slips/"),
            }
            for name, call in calls.items():
                print(f"{size:>3} students  {name:<15} {measure(call)}")


if __name__ == "__main__":
    main()
