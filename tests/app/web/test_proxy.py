"""A real server, and requests as a reverse proxy passes them on."""

import json
import os
import re
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from click.testing import CliRunner

from app.cli import main
from tests.databases import environment_for
from tests.serving import KREIDE

PUBLIC = "https://kreide.example.org"
PROXY = "127.0.0.1"


class Service:
    def __init__(self, data, *options):
        self.data = str(data)
        command = [*KREIDE, "serve", "--data", data, "--port", "0", *options]
        settings = {"KREIDE_URL": "https://Kreide.example.org:443/"} | environment_for(command)
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
        self.process = subprocess.Popen(command, env=os.environ | settings, **output)
        self.greeting = self.process.stdout.readline()

    def ask(self, method, path, body=None, **headers):
        port = int(re.search(r"port (\d+)", self.greeting)[1])
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        with closing(HTTPConnection(PROXY, port, timeout=120)) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            reply.text = reply.read().decode()
        return reply

    def guess(self, client):
        return self.ask("POST", "/api/login", '{"code": "wrong"}', X_Forwarded_For=client).status

    def kreide(self, *arguments, **options):
        return CliRunner().invoke(main, [*arguments, "--data", self.data], **options).stdout

    def log(self):
        self.process.terminate()
        return self.greeting + self.process.communicate()[0]


@pytest.fixture
def start(tmp_path):
    services = []
    yield lambda *options: services.append(Service(tmp_path, *options)) or services[-1]
    for service in services:
        service.process.terminate()
        service.process.wait()


def test_an_instructor_signs_in_through_a_proxy_and_no_secret_is_logged(start):
    service = start()
    link = service.kreide("access", "--url", PUBLIC).strip()
    assert link.startswith(f"{PUBLIC}/instructor?token=")
    page = service.ask("GET", link.removeprefix(PUBLIC))
    assert "; Secure" in page.headers["Set-Cookie"]
    assert page.headers["Strict-Transport-Security"]

    csrf = re.search(r'name="csrf_token" value="(.*?)"', page.text)[1]
    form = urlencode({"csrf_token": csrf, "token": link.partition("=")[2]})

    def sign_in(coming_from):
        cookie, kind = page.headers["Set-Cookie"], "application/x-www-form-urlencoded"
        headers = {"Cookie": cookie.partition(";")[0], "Content_Type": kind, "Referer": coming_from}
        return service.ask("POST", "/instructor", form, **headers)

    assert sign_in("https://elsewhere.example.org/").status == 400
    cookie = sign_in(link).headers["Set-Cookie"].partition(";")[0]
    learners = service.ask("GET", "/teach/classes/1/learners", Cookie=cookie)
    assert "kreide.example.org" in learners.text and PROXY not in learners.text

    [ada] = json.loads(service.kreide("roster", "-", "--json", input="Ada King"))
    assert service.ask("POST", "/api/login", json.dumps(ada)).status == 200
    assert service.log() == service.greeting
    assert not re.search(r"token|[A-Z0-9]{4}-[A-Z0-9]{4}", service.greeting)


def test_wrong_codes_count_against_the_address_that_the_proxy_saw(start):
    service = start()
    claims = [service.guess(f"198.51.100.{number}, 192.0.2.1") for number in range(31)]
    assert claims == [401] * 30 + [429]
    assert service.guess("192.0.2.2") == 401


def test_only_the_proxy_is_believed(start):
    service = start("--proxy", "127.0.0.2")
    assert [service.guess(f"192.0.2.{number}") for number in range(31)] == [401] * 30 + [429]
