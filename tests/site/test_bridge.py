import socket
from contextlib import ExitStack

import requests


def test_slow_senders_hold_no_thread(site):
    with ExitStack() as slow_devices:
        for _ in range(20):
            device = slow_devices.enter_context(socket.create_connection(("127.0.0.1", site.port)))
            device.sendall(b"POST /api/v1/join/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n{")
        assert requests.get(f"{site.url}/healthz", timeout=30).status_code == 200


def test_a_body_without_a_length_is_read_whole(site):
    chunks = iter([b'{"code": ', b'"nonsense"}'])
    response = requests.post(f"{site.url}/api/v1/join/", chunks, headers={"Content-Type": "application/json"})
    assert response.json()["code"] == "unknown_code"


def test_an_oversized_body_is_refused(site):
    assert site.api("POST", "join/", code="x" * 3_000_000).status_code == 413


def test_raw_bytes_in_a_query_are_refused(site):
    with socket.create_connection(("127.0.0.1", site.port)) as device:
        device.sendall(b"POST /join/?\xff HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert device.recv(12) == b"HTTP/1.1 400"
