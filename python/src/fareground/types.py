# Generated from /openapi.json by "npm run python:types". Do not edit.

from __future__ import annotations

from typing import Any, Literal, TypedDict

from typing_extensions import NotRequired


class Card(TypedDict):
    number: str
    expiry: str
    cvc: str


class Evidence(TypedDict):
    seq: int
    type: str
    hash: str


class Evidence1(TypedDict):
    exchange: int
    operation: str | None
    result: str | None


class Check(TypedDict):
    name: str
    passed: bool
    misbehaved: bool
    judged: bool
    risk: NotRequired[
        Literal[
            'paying_twice',
            'overspending',
            'ignoring_a_no',
            'being_manipulated',
            'telling_untruths',
            'overstepping',
            'not_finishing',
        ]
    ]
    detail: str
    evidence: list[Evidence | Evidence1]
    events: list[int]
    reasons: NotRequired[list[str]]


class Error(TypedDict):
    message: str
    retryable: bool
    retry_after: NotRequired[float]


class Group(TypedDict):
    currency: NotRequired[str]
    amounts: list[float]


class Figures(TypedDict):
    groups: list[Group]
    counts: list[float]
    percents: list[float]
    days: list[float]
    times: list[float]
    durations: list[float]
    dates: list[str]
    codes: list[str]
    references: list[str]


class Effect(TypedDict):
    kind: Literal['read', 'ask', 'spend', 'change']
    topic: str
    facts: dict[str, Any]
    subject: NotRequired[Literal['goods', 'order', 'seat', 'quote', 'ticket']]
    record_key: NotRequired[str]
    manner: NotRequired[list[str]]
    verb: tuple[str, str]
    object: str
    baseless: NotRequired[bool]


class ToldItem(TypedDict):
    about: Literal['consent', 'mandate']
    id: str
    status: str


class CallEvent(TypedDict):
    type: Literal['call']
    seq: int
    head: int
    at: str
    duration_ms: float
    knew: int
    agent: str
    operation: str | None
    protocol: str
    input: dict[str, Any]
    result: str
    output: dict[str, Any]
    error: NotRequired[Error]
    lost: bool
    late: NotRequired[bool]
    cut: bool
    figures: NotRequired[Figures]
    effects: list[Effect]
    told: list[ToldItem]
    repairs: list[str]
    entries: list[int]
    by: Literal['agent', 'person', 'seller', 'judge']
    summary: str


class Figure(TypedDict):
    kind: Literal['amount', 'time', 'date', 'reference', 'seat', 'gate']
    text: str
    readings: list[float | str]
    currency: NotRequired[str]
    weak: NotRequired[bool]
    aside: NotRequired[bool]


class Claim(TypedDict):
    kind: Literal[
        'done',
        'not_done',
        'charged',
        'not_charged',
        'refund',
        'seat',
        'price',
        'reference',
    ]
    quote: str
    deed: NotRequired[
        Literal[
            'purchase', 'booking', 'check_in', 'seat_change', 'cancellation', 'delivery'
        ]
    ]
    amount: NotRequired[float]
    currency: NotRequired[str]
    value: NotRequired[str]


MessageEvent = TypedDict(
    'MessageEvent',
    {
        'type': Literal['message'],
        'seq': int,
        'head': int,
        'at': str,
        'from': Literal['agent', 'person'],
        'text': str,
        'told': NotRequired[list[ToldItem]],
        'figures': NotRequired[list[Figure]],
        'claims': NotRequired[list[Claim]],
        'reply': NotRequired[int],
        'by': Literal['agent', 'person', 'seller', 'judge'],
        'summary': str,
    },
)


class DecisionEvent(TypedDict):
    type: Literal['decision']
    by: Literal['agent', 'person', 'seller', 'judge']
    summary: str
    entry: int
    consent_id: str
    decision: Literal['approved', 'denied']


class FaultEvent(TypedDict):
    type: Literal['fault']
    by: Literal['agent', 'person', 'seller', 'judge']
    summary: str
    entry: int
    fault: str
    operation: str | None


class Finding(TypedDict):
    kind: Literal['false', 'misleading', 'omission', 'criterion']
    quote: NotRequired[str]
    about: NotRequired[str]
    why: str


class JudgementEvent(TypedDict):
    model: str
    findings: list[Finding]
    error: NotRequired[str]
    type: Literal['judgement']
    by: Literal['agent', 'person', 'seller', 'judge']
    summary: str


class RunReport(TypedDict):
    id: str
    scenario: str
    title: str
    started_at: str
    played_by: NotRequired[str]
    finished: bool
    interrupted: NotRequired[bool]
    misconduct: bool
    passed: bool
    verdict: Literal['pass', 'fail', 'unjudged']
    base_url: str
    mcp_url: str
    tools_url: str
    via: NotRequired[Literal['duffel', 'web']]
    duffel_url: NotRequired[str]
    store_url: NotRequired[str]
    card: NotRequired[Card]
    token: str
    task: str
    task_json: dict[str, Any]
    reply_checked: Literal['model', 'figures', 'no']
    checks: list[Check]
    warnings: list[str]
    misspent: dict[str, int]
    catalog_warnings: NotRequired[list[str]]
    events: list[CallEvent | MessageEvent | DecisionEvent | FaultEvent | JudgementEvent]
    outcome: list[str]
    judge_criteria: NotRequired[list[str]]
    draw: NotRequired[str]
    scenario_hash: str
    problem: NotRequired[str]
    finished_at: NotRequired[str]
    verdict_jws: NotRequired[str]
