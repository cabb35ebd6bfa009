"""gunicorn starts the workers, and replaces one that dies or hangs. It serves nothing itself."""

import os
import signal
import socket
from collections.abc import Callable
from typing import Final

from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.workers import base

from threesomes.webapp.serve.worker import STOPPING_SECONDS, Worker

# A worker shows that it is alive by touching a file. In a container, /tmp may be a disk that stalls.
_MEMORY_FOLDER: Final = "/dev/shm"


class _Process(base.Worker):  # type: ignore[misc]
    def run(self) -> None:
        # The master stops its workers, so that the requests in hand are finished first.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        self.wsgi.heartbeat = self._beat
        self.wsgi.work()

    def load_wsgi(self) -> None:
        self.wsgi: Worker = self.app.load()

    def handle_quit(self, *_: object) -> None:
        """Ctrl+C stops it as gently as any other signal."""
        self.alive = False

    def _beat(self) -> None:
        self.notify()
        if not self.alive or os.getppid() != self.ppid:
            self.wsgi.should_exit = True


def supervise(new_worker: Callable[[], Worker], count: int, listener: socket.socket) -> None:
    """Run `count` processes until stopped. Each calls `new_worker` after the fork."""
    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    options = {
        "bind": f"fd://{os.dup(listener.fileno())}",
        "workers": count,
        "worker_class": _Process,
        "worker_tmp_dir": _MEMORY_FOLDER if os.access(_MEMORY_FOLDER, os.W_OK) else None,
        "graceful_timeout": STOPPING_SECONDS + 1,
        "control_socket_disable": True,
        "loglevel": "warning",
    }

    class Application(BaseApplication):  # type: ignore[misc]
        def load_config(self) -> None:
            for name, value in options.items():
                self.cfg.set(name, value)

        def load(self) -> Worker:
            return new_worker()

    class Master(Arbiter):  # type: ignore[misc]
        def handle_hup(self) -> None:
            """The terminal has closed. Gunicorn would take that for a wish to reload, and keep the port."""
            if not under_nohup:
                self.handle_term()

    Master(Application()).run()
