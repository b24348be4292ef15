"""One server for a pytest session. It starts only once a test needs it, since the plugin loads in every project."""

import secrets
import threading
from contextlib import suppress
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Listener

from ._command import Throwaway
from ._http import FaregroundError

# A server's URL and its operator key.
Address = tuple[str, str]
# Where an xdist worker asks for that, and the key that it asks with.
Desk = tuple[str, bytes]


class SharedServer:
    def __init__(self) -> None:
        self._started: Throwaway | FaregroundError | None = None
        self._desk: Desk | None = None
        self._lock = threading.Lock()

    def address(self) -> Address:
        with self._lock:
            if self._started is None:
                try:
                    self._started = Throwaway()
                except (FaregroundError, OSError) as error:
                    self._started = FaregroundError(str(error))
        if isinstance(self._started, FaregroundError):
            raise FaregroundError(str(self._started))
        return self._started.url, self._started.operator_key

    def desk(self) -> Desk:
        if self._desk is None:
            key = secrets.token_bytes(32)
            listener = Listener(authkey=key, backlog=128)
            self._desk = (str(listener.address), key)
            threading.Thread(target=self._answer, args=(listener,), daemon=True).start()
        return self._desk

    def stop(self) -> None:
        with self._lock:
            if isinstance(self._started, Throwaway):
                self._started.stop()

    def _answer(self, listener: Listener) -> None:
        while True:
            with suppress(ConnectionError, EOFError, AuthenticationError), listener.accept() as worker:
                try:
                    worker.send(self.address())
                except FaregroundError as error:
                    worker.send(str(error))


def ask_for_address(desk: Desk) -> Address:
    with Client(desk[0], authkey=desk[1]) as controller:
        answer: Address | str = controller.recv()
    if isinstance(answer, str):
        raise FaregroundError(answer)
    return answer
