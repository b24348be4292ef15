from collections.abc import Mapping
from typing import Any

import httpx

Json = dict[str, Any]

# A busy machine may take minutes over a draw.
TIMEOUT = httpx.Timeout(290, connect=10)


class FaregroundError(Exception):
    """A refusal, or a server that did not answer. Only a refusal has a `code`."""

    def __init__(self, message: str, refusal: Json | None = None) -> None:
        super().__init__(message)
        self.refusal = refusal
        self.code: str | None = refusal.get("code") if refusal else None


def connect(url: str) -> httpx.Client:
    """A proxy can't reach this machine's loopback, and must not see the key that is meant for it."""
    try:
        parsed = httpx.URL(url)
    except httpx.InvalidURL:
        parsed = httpx.URL()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise FaregroundError(f'"{url}" is not a base URL such as http://127.0.0.1:3000.')
    return httpx.Client(timeout=TIMEOUT, trust_env=parsed.host not in ("127.0.0.1", "localhost", "::1"))


def send(http: httpx.Client, method: str, url: str, bearer: str | None, fields: Mapping[str, object]) -> Json:
    """The fields are the query of a GET, and otherwise the body."""
    given: Json = {"params" if method == "GET" else "json": dict(fields)}
    headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
    try:
        response = http.request(method, url, headers=headers, **given)
    except httpx.LocalProtocolError:
        # Its message would quote the key.
        raise FaregroundError("The key or token has a character that a header can't hold.") from None
    except httpx.TransportError as error:
        raise FaregroundError(f"No answer from {url} ({error}). Is the server running?") from None
    try:
        body = response.json()
    except ValueError:
        body = None
    if isinstance(body, dict):
        if response.is_success:
            return body
        if isinstance(refusal := body.get("error"), dict):
            raise FaregroundError(f"{refusal.get('message')} {refusal.get('hint', '')}".strip(), refusal)
    raise FaregroundError(f"{url} answered {response.status_code}, and not as a Fareground server does.")


def present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value is not None}
