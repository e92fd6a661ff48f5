from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from tests.browser.pages import expect_offer, tap


class BufferingProxy(BaseHTTPRequestHandler):
    """Like a school's content filter, it passes on nothing before it has the whole answer."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.paths.add(self.path.partition("?")[0])
        site = HTTPConnection("127.0.0.1", self.server.site_port, timeout=60)
        with closing(site), suppress(OSError, HTTPException):
            site.request(self.command, self.path, body, dict(self.headers))
            answer = site.getresponse()
            content = answer.read()
            self.send_response_only(answer.status)
            for name, value in answer.getheaders():
                if name.lower() != "transfer-encoding":
                    self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_GET


@pytest.fixture
def proxy(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), BufferingProxy) as server:
        server.site_port, server.paths = site.port, set()
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def test_partners_follow_each_other_through_a_proxy_that_buffers(proxy, load, open_pair):
    first, second = open_pair(base_url=f"http://127.0.0.1:{proxy.server_port}")
    tap(first, "right", "Watch D")
    expect_offer(second, "right", "AHC")
    tap(second, "left", "Watch B")
    expect_offer(first, "left", "ACJ")
    assert {"/live/stream", "/live/poll"} <= proxy.paths
