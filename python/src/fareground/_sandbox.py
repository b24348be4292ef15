from contextlib import suppress
from urllib.parse import quote

import httpx

from ._http import FaregroundError, Json, send


class Sandbox:
    """A sandbox as its owner and its agents see it."""

    def __init__(self, http: httpx.Client, id: str, url: str, key: str) -> None:
        self.id = id
        self.url = url
        self._http = http
        self._key = key

    def control(self, route: str, /, **fields: object) -> Json:
        """Acts as the person, as in `control("POST /mandates", cap_minor=30000, currency="EUR")`."""
        method, _, path = route.partition(" ")
        if not path.startswith("/"):
            raise FaregroundError(f'"{route}" is not a route such as "GET /mandates".')
        if ":id" in path:
            if "id" not in fields:
                raise FaregroundError(f"{route} needs an id.")
            path = path.replace(":id", quote(str(fields.pop("id")), safe=""))
        return send(self._http, method, f"{self.url}/api/control{path}", self._key, fields)

    def call(self, agent: str, operation: str, input: Json | None = None, token: str | None = None) -> Json:
        """Acts as an agent, over REST."""
        return send(self._http, "POST", f"{self.url}/agents/{agent}/{operation}", token, input or {})

    def remove(self) -> None:
        """Settles whatever an agent left in doubt, which would bar removal, and removes the sandbox."""
        try:
            self.control("DELETE /sandboxes/:id", id=self.id)
        except FaregroundError as error:
            if error.code == "not_found":
                return
            if error.code != "payment_unsettled":
                raise
            for checkout in self.control("GET /checkouts")["checkouts"]:
                if checkout.get("refund_pending") or checkout["status"] not in ("completed", "declined", "cancelled"):
                    with suppress(FaregroundError):
                        self.control("POST /checkouts/:id/reconcile", id=checkout["id"])
            self.control("DELETE /sandboxes/:id", id=self.id)
