import signal
import stat

import psutil
import pytest
import requests

from tests.servers import Site, wait_until


def workers_of(site):
    return site.children("embedded_worker")


def all_ended(processes):
    return not any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in processes)


def test_safe_defaults(site):
    listening = [
        c.laddr.ip for c in psutil.Process(site.process.pid).net_connections() if c.status == "LISTEN"
    ]
    assert listening == ["127.0.0.1"]
    assert stat.S_IMODE((site.folder / "data" / "secret-key").stat().st_mode) == 0o600
    assert "URLconf" not in requests.get(f"{site.url}/nowhere/").text
    assert requests.get(site.url, headers={"Host": "elsewhere.example"}).status_code == 400


@pytest.mark.embedded_pass
def test_on_a_lan_students_join_by_any_name_of_the_machine():
    with Site("--lan") as site:
        site.add_teacher()
        code = site.api("POST", "rooms/", site.teacher_token, name="On a LAN").json()["code"]
        by_name = {"Host": f"classroom.local:{site.port}"}
        joined = requests.post(f"{site.url}/api/v1/join/", json={"code": code}, headers=by_name)
        assert joined.status_code == 201
        assert "Students join at http://" in site.log


def test_a_busy_port_gets_one_line(site):
    result = site.run("serve", "--port", str(site.port))
    assert result.returncode == 1
    assert result.stderr.splitlines() == [
        f"CommandError: Cannot listen on 127.0.0.1 port {site.port}: Address already in use. "
        "Choose another with --port or --host."
    ]


@pytest.mark.embedded_pass
def test_the_worker_is_restarted_and_never_outlives_the_server():
    with Site() as site:
        (first,) = wait_until(lambda: workers_of(site))
        pool = wait_until(first.children)
        first.kill()
        (second,) = wait_until(lambda: [worker for worker in workers_of(site) if worker != first])
        wait_until(lambda: all_ended(pool))

        family = [second, *wait_until(second.children), *site.children("group_commit")]
        site.stop(signal.SIGKILL)
        wait_until(lambda: all_ended(family))

        site.start()
        family = wait_until(lambda: psutil.Process(site.process.pid).children(recursive=True))
        site.stop(signal.SIGINT)
        wait_until(lambda: all_ended(family))
        assert (site.process.returncode, site.log.splitlines()[-1]) == (0, "Stopped.")
