"""Serve the marking page on loopback, to whoever has its token."""

import asyncio
import errno
import json
import secrets
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, Finish, RequestHandler

from linreg_grader.marking.desk import Change, Desk, Refused
from linreg_grader.marking.items import Given
from linreg_grader.marking.publisher import Publisher
from linreg_helpers.errors import LinregError

ADDRESS = "127.0.0.1"
# The browser keeps unsent marks by port, so a restart should get the same one.
PORTS = range(8470, 8490)
MAX_REQUEST_BYTES = 2_000_000


@dataclass
class _Keys:
    token: str = field(default_factory=lambda: secrets.token_hex(24))
    # Other users can read the browser's command line, so it gets a key that works once.
    launch: str = field(default_factory=lambda: secrets.token_hex(24))


def serve(desk: Desk, port: int | None, open_browser: bool) -> Iterator[str]:
    """Until Ctrl+C. Yields the lines to print."""
    sockets, keys, publisher = _listen(port), _Keys(), Publisher(desk)
    address = f"http://{ADDRESS}:{sockets[0].getsockname()[1]}/"
    publisher.start()
    with suppress(KeyboardInterrupt):
        yield f"Mark at {address}?token={keys.token}"
        yield "Marks are saved as you go. Press Ctrl+C here to stop."
        if open_browser:
            launch = f"{address}?launch={keys.launch}"
            threading.Thread(target=webbrowser.open, args=[launch], daemon=True).start()
        asyncio.run(_run(desk, keys, sockets))
    publisher.finish()
    yield f"The report, the sheets and the feedback in {desk.path} are up to date."


def _listen(port: int | None) -> list[socket.socket]:
    for candidate in [*PORTS, 0] if port is None else [port]:
        try:
            return bind_sockets(candidate, ADDRESS)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    raise LinregError(f"Port {port} is in use or reserved. Choose another with --port.")


async def _run(desk: Desk, keys: _Keys, sockets: list[socket.socket]) -> None:
    routes: list[Any] = [("/", _Page), (r"/api/(\w+)", _Api)]
    application = Application(routes, desk=desk, keys=keys, log_function=lambda _: None)
    server = HTTPServer(application, max_body_size=MAX_REQUEST_BYTES)
    server.add_sockets(sockets)
    loop, is_stopping = asyncio.get_running_loop(), asyncio.Event()
    # An interrupt in the middle of a request would cut it short, with a traceback.
    earlier = {
        number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(is_stopping.set))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    await is_stopping.wait()
    for number, handler in earlier.items():
        signal.signal(number, handler)
    server.stop()
    await server.close_all_connections()
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)


class _Guarded(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        own = f"http://{self.request.host}"
        # Another site can point its own name at this machine.
        is_local = self.request.host_name in (ADDRESS, "localhost")
        if not is_local or self.request.headers.get("Origin", own) != own:
            self.refuse(403, "Requests from other sites are refused.")

    def write_error(self, status_code: int, **_: Any) -> None:
        self.finish(f"The server failed with error {status_code}. Its terminal may say why.")

    def require_token(self, token: str) -> None:
        if not _matches(token, self.settings["keys"].token):
            self.refuse(403, "Open the address that `linreg review` printed last, with its token.")

    def refuse(self, status: int, reason: str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        raise Finish(reason.encode(errors="replace"))


class _Page(_Guarded):
    def get(self) -> None:
        keys = self.settings["keys"]
        if _matches(self.get_argument("launch", ""), keys.launch):
            keys.launch = _Keys().launch
            self.redirect(f"/?token={keys.token}")
        else:
            self.require_token(self.get_argument("token", ""))
            self.finish(self.settings["desk"].page())


class _Api(_Guarded):
    def prepare(self) -> None:
        super().prepare()
        self.require_token(self.request.headers.get("Authorization", "").removeprefix("Bearer "))

    async def get(self, name: str) -> None:
        desk, key = self.settings["desk"], self.get_argument("id", "", strip=False)
        match name, self.get_argument("position", ""):
            case "listing", _:
                await self._reply(desk.listing)
            case "student", _:
                await self._reply(desk.student, key)
            case "body", _:
                await self._reply(desk.body, key)
            case "original", position if position.isdecimal():
                self.set_header("Content-Type", "application/octet-stream")
                await self._reply(desk.original, key, int(position))
            case _:
                self.refuse(404, "There is no such address.")

    async def post(self, name: str) -> None:
        if name != "mark":
            self.refuse(404, "There is no such address.")
        try:
            change = _change(json.loads(self.request.body))
        except (ValueError, TypeError, KeyError, OverflowError):
            self.refuse(400, "That is not a mark.")
        await self._reply(self.settings["desk"].save, change)

    async def _reply(self, work: Callable[..., Any], *arguments: object) -> None:
        try:
            result = await asyncio.to_thread(work, *arguments)
        except Refused as cause:
            self.refuse(409, str(cause))
        except (LinregError, OSError) as error:
            self.refuse(503, str(error))
        self.finish(result)


def _change(sent: dict[str, Any]) -> Change:
    def given(score: float | None, comment: str, ticked: list[int]) -> Given:
        text = str.encode(comment, errors="replace").decode()
        return Given(None if score is None else float(score), text, tuple(map(int, ticked)))

    people = [str(person) for person in sent["people"]]
    before, after = given(**sent["before"]), given(**sent["after"])
    return Change(str(sent["lesson"]), str(sent["task"]), people, sent["stamp"], before, after)


def _matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
