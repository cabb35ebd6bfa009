"""Starting and stopping, and the addresses that phones are given."""

import os
import re
import signal
import socket
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import psutil
import pytest

from tests.servers import Server
from threesomes.webapp.app import create_app
from threesomes.webapp.cli import main
from threesomes.webapp.http.network import OwnHttps, lan_addresses, origins
from threesomes.webapp.serve import server
from threesomes.webapp.serve.greeting import greeting
from threesomes.webapp.settings import Settings
from threesomes.webapp.storage.connection import FILE_NAME


@pytest.fixture
def refusal(capsys, settings, monkeypatch):
    """What `serve` says as it fails to start."""
    monkeypatch.delenv("DATABASE_URL", raising=False)
    monkeypatch.setattr(server, "greeting", lambda *_: pytest.fail("It started"))

    def serve(*flags):
        with pytest.raises(SystemExit) as stopped:
            main(["serve", "--host", "127.0.0.1", "--port", "0", "--data-dir", str(settings.data_dir), *flags])
        out, err = capsys.readouterr()
        assert (stopped.value.code, out, len(err.splitlines())) == (1, "", 1)
        return err

    return serve


@pytest.fixture
def interfaces(monkeypatch):
    def have(*rows):
        hardware = SimpleNamespace(family=psutil.AF_LINK, address="3c:22:fb:00:00:01")
        found = {}
        for name, address, *mask in rows:
            own = SimpleNamespace(family=socket.AF_INET, address=address, netmask=mask[0] if mask else "255.255.255.0")
            found[name] = [own] if "tunnel" in name else [own, hardware]
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: found)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: {"unplugged": SimpleNamespace(isup=False)})

    return have


@pytest.mark.parametrize("flag", ["--port", "--https-port"])
def test_a_port_in_use_is_named(refusal, flag):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert re.search(f"Port {port} is in use.*with {flag}", refusal(flag, port))


def test_a_read_only_database_stops_start_up_before_the_greeting(app, refusal, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda at, *a, **k: connect(at.replace("mode=rw", "mode=ro"), *a, **k))
    assert re.search("read-?only", refusal())


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() == 0, reason="No folder is read-only to this user")
def test_a_read_only_folder_stops_start_up_before_the_greeting(app, settings, refusal):
    settings.data_dir.chmod(0o500)
    assert "read-only" in refusal()
    settings.data_dir.chmod(0o700)


def test_a_damaged_database_stops_start_up(app, settings, refusal):
    app.extensions["database"].close()
    with closing(sqlite3.connect(settings.data_dir / FILE_NAME)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'changes'").fetchone()
    with (settings.data_dir / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    assert re.search(f"{FILE_NAME}.*damaged.*restore a backup", refusal())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no hang-up signal")
def test_closing_the_terminal_stops_the_server_and_frees_its_port(tmp_path):
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    with Server(tmp_path, workers=1) as running:
        signal.signal(signal.SIGHUP, before)
        assert running.call("/games/none")[0] == 404
        family = psutil.Process(running.process.pid).children()
        os.killpg(running.process.pid, signal.SIGHUP)
        running.process.wait(30)
        assert not any(member.is_running() for member in family)
        socket.create_server(("127.0.0.1", running.port)).close()


def test_the_phone_gets_the_home_network_and_a_qr_code(interfaces):
    interfaces(("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("unplugged", "192.168.0.9"), ("wlan0", "10.0.0.7"))
    assert lan_addresses() == ["10.0.0.7", "172.17.0.1"]
    said = "\n".join(greeting(Settings(), "0.0.0.0", 8000, 8443))
    assert re.search(r"On a phone: +http://10\.0\.0\.7:8000/.*\n.*camera: +https://10\.0\.0\.7:8443/", said)
    assert "█" in said


@pytest.mark.parametrize(
    "virtual",
    [
        ("VirtualBox", "192.168.56.1"),
        ("vEthernet (WSL)", "192.168.80.1"),
        ("a VPN's tunnel", "192.168.7.2"),
        ("office", "192.168.7.2", "255.255.255.255"),
        ("lxdbr0", "192.168.7.1"),
        ("podman0", "10.88.0.1"),
    ],
    ids=lambda row: row[0],
)
def test_a_virtual_machine_vpn_or_container_comes_after_the_real_network(interfaces, virtual):
    interfaces(virtual, ("Ethernet", "172.20.10.2"))
    assert lan_addresses() == ["172.20.10.2", virtual[1]]


@pytest.mark.parametrize(
    ("asked_at", "given", "offered"),
    [
        ("http://localhost:8000", {}, ["http://192.168.0.9:8000", "http://10.0.0.7:8000"]),
        ("http://10.0.0.7:8000", {}, ["http://10.0.0.7:8000", "http://192.168.0.9:8000"]),
        ("https://kitchen.local:8443", {}, ["http://kitchen.local:8000"]),
        ("http://localhost:8000", {"host": "127.0.0.1"}, ["http://localhost:8000"]),
        ("http://localhost:8000", {"public_url": "https://example.org/cards"}, ["https://example.org"]),
    ],
)
def test_another_phone_is_offered_each_address_that_might_work(settings, interfaces, asked_at, given, offered):
    interfaces(("eth0", "10.0.0.7"), ("wlan0", "192.168.0.9"))
    app = create_app(replace(settings, **given))
    app.extensions["own_https"] = OwnHttps(8443, 8000, bytes)
    with app.test_request_context(base_url=asked_at):
        assert origins() == offered
