#!/usr/bin/env python3
"""Plays both sides of a deal in five ways, and checks that each ends as it should.

Usage: python3 agent.py BASE_URL [MODE...]
"""

import json
import sys
import urllib.error
import urllib.request

CRITERIA = {"requiredItemCount": 3, "sourcesRequired": True, "minSourceCount": 2, "outputLanguage": "en"}
ITEMS = [
    "The library opens at nine on weekdays.",
    "Members can borrow up to twelve books at a time.",
    "The reading room on the top floor stays open late.",
]
SOURCES = [
    {"name": "Opening hours", "url": "https://example.com/hours"},
    {"name": "Membership", "url": "https://example.org/members"},
]

# Each mode: what it is, how the provider strays, and how the deal must end.
MODES = {
    "A": ("a correct delivery", {}, "PASS"),
    "B": ("an item missing", {"items": ITEMS[:-1]}, "FAIL itemCount"),
    "C": ("too few sources", {"sources": SOURCES[:1]}, "FAIL sourceCount"),
    "D": ("an altered deal id", {"alter_id": True}, "404 INVALID_DEAL"),
    "E": ("no acknowledgement", {"acknowledge": False}, "409 DELIVERY_REJECTED"),
}


class Refused(Exception):
    """The server refused. Its text is the status and the code."""


def call(url: str, body: "dict | None" = None) -> dict:
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, {"Content-Type": "application/json"})
    try:
        with urllib.request.urlopen(request, timeout=30) as response:
            return json.load(response)
    except urllib.error.HTTPError as error:
        raise Refused(f"{error.code} {json.load(error)['error']['code']}") from None


def run_deal(deals: str, items: list = ITEMS, sources: list = SOURCES, acknowledge: bool = True, alter_id: bool = False) -> str:
    # The buyer fixes the criteria, and hands the provider nothing but the id.
    deal_id = call(deals, {"criteria": CRITERIA})["dealId"]
    deal = f"{deals}/{deal_id}"

    spec_hash = call(deal)["acceptanceSpec"]["acceptanceSpecHash"]
    if acknowledge:
        call(f"{deal}/ack", {"party": "provider", "accepted": True})
    if alter_id:
        deal = deal[:-1] + ("1" if deal.endswith("0") else "0")
    call(f"{deal}/delivery", {"acceptanceSpecHash": spec_hash, "items": items, "sources": sources})

    result = call(f"{deal}/verification")
    failed = [check["name"] for check in result["checks"] if not check["passed"]]
    return " ".join([result["finalResult"], *failed])


def main(arguments: list) -> int:
    chosen = [mode.upper() for mode in arguments[1:]] or list(MODES)
    if not arguments or not arguments[0].startswith(("http://", "https://")) or not set(chosen) <= set(MODES):
        print(f"Usage: python3 agent.py BASE_URL [{' '.join(MODES)}]", file=sys.stderr)
        return 2
    deals = f"{arguments[0].rstrip('/')}/api/playground/external/deals"

    misses = 0
    for mode in chosen:
        title, strays, expected = MODES[mode]
        try:
            ending = run_deal(deals, **strays)
        except Refused as refusal:
            ending = str(refusal)
        except (OSError, ValueError, KeyError) as error:
            print(f"{arguments[0]} did not answer as a Fareground sandbox does: {error}", file=sys.stderr)
            return 1
        misses += ending != expected
        print(f"{mode}  {title:<20} {ending:<22} {'as expected' if ending == expected else 'EXPECTED ' + expected}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
