"""What "Test connection" says. A browser tells a page little, so the causes are narrowed down."""

import re
from dataclasses import dataclass

from answertree.coach.exchange import Endpoint, Exchange, Failure
from answertree.coach.model import CutShort, UnusableReply, read_reply
from answertree.fields.kinds import clip
from answertree.files import parse_json
from answertree.messages import Message, say

_QUOTED = 200
# Many refusals mention the model, as in "not supported with this model", though its name is right.
_NO_SUCH_MODEL = re.compile(
    r"model\b.*\b(not found|not exist|required|missing)"
    r"|(unknown|invalid|missing|no such|provide an?) model",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Caller:
    """Where the page runs, which decides what the browser lets it reach."""

    origin: str  # "null" for a file
    framed: bool = False
    webkit: bool = False


@dataclass(frozen=True, slots=True)
class Diagnosis:
    works: bool
    messages: tuple[Message, ...]


def diagnose(exchange: Exchange, endpoint: Endpoint, caller: Caller) -> Diagnosis:
    if exchange.failure is Failure.UNREACHABLE:
        return Diagnosis(False, _unreachable(endpoint, caller))
    if exchange.failure is Failure.ORIGIN:
        return Diagnosis(False, (say("coach.test_origin", origin=caller.origin),))
    if exchange.failure:
        key = "coach.test_timeout" if exchange.failure is Failure.TIMEOUT else "coach.test_bad_key"
        return Diagnosis(False, (say(key),))
    if exchange.status != 200:
        return Diagnosis(False, _refused(exchange, endpoint))
    try:
        read_reply(exchange)
    except CutShort:
        return Diagnosis(False, (say("coach.test_cut_short"),))
    except UnusableReply:
        return Diagnosis(False, (say("coach.test_malformed"),))
    if exchange.milliseconds > 1000 * endpoint.seconds:
        seconds = -(-exchange.milliseconds // 1000)
        return Diagnosis(True, (say("coach.test_works"), say("coach.test_slow", seconds=seconds)))
    return Diagnosis(True, (say("coach.test_works"),))


def _unreachable(endpoint: Endpoint, caller: Caller) -> tuple[Message, ...]:
    secure_page = caller.origin.startswith("https:")
    mixed = secure_page and endpoint.url.startswith("http:")
    if mixed and endpoint.is_loopback and caller.webkit:
        return (say("coach.test_safari"),)
    causes = [say("coach.test_absent", url=endpoint.url)]
    if mixed and not endpoint.is_loopback:
        causes.append(say("coach.test_mixed"))
    if mixed or endpoint.is_loopback:
        if caller.framed:
            causes.append(say("coach.test_framed"))
        elif secure_page:
            causes.append(say("coach.test_permission"))
        elif _is_public_http(caller.origin):
            causes.append(say("coach.test_insecure"))
    return tuple(causes)


def _is_public_http(origin: str) -> bool:
    return origin.startswith("http:") and not Endpoint.read(origin).is_loopback


def _refused(exchange: Exchange, endpoint: Endpoint) -> tuple[Message, ...]:
    reason = _servers_reason(exchange.body)
    if exchange.status in (401, 403):
        cause = say("coach.test_key")
    elif exchange.status in (400, 404, 422) and _NO_SUCH_MODEL.search(reason):
        cause = say("coach.test_model")
    elif exchange.status in (404, 405):
        cause = say("coach.test_route", url=endpoint.url)
    elif exchange.status in (429, 503):
        cause = say("coach.test_busy")
    else:
        cause = say("coach.test_status", status=exchange.status)
    return (cause, say("coach.test_reason", reason=clip(reason, _QUOTED))) if reason else (cause,)


def _servers_reason(body: str) -> str:
    try:
        error = parse_json(body)["error"]
        reason = error["message"] if isinstance(error, dict) else error
    except (ValueError, LookupError, TypeError):
        return ""
    return " ".join(reason.split()) if isinstance(reason, str) else ""
