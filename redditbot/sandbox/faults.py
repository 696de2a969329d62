"""The ways in which a request can go wrong."""

from dataclasses import dataclass
from enum import Enum, auto

from redditbot.sandbox.wire import Answer, api_error, http_error


class Fault(Enum):
    SERVER_ERROR = auto()
    RESET = auto()
    CUT_OFF = auto()
    """The connection closes in the middle of the body."""
    TIME_OUT = auto()
    """No answer comes until the client hangs up."""
    HTML = auto()
    """A web page, with status 200."""
    TOO_MANY_REQUESTS = auto()
    RATELIMIT = auto()
    """The separate limit on posting, which asks for three minutes' wait."""


ANSWERS = {
    Fault.SERVER_ERROR: Answer("<html>Service Unavailable</html>", 503),
    Fault.HTML: Answer("<html>All of our servers are busy right now.</html>"),
    Fault.TOO_MANY_REQUESTS: http_error(429, headers={"Retry-After": "60"}).answer,
    Fault.RATELIMIT: api_error(
        "RATELIMIT", "ratelimit", "Take a break for 3 minutes before trying again."
    ).answer,
}


@dataclass
class Injection:
    """A fault that waits for its request. `Sandbox.fail` explains the fields."""

    pattern: str
    fault: Fault | Answer
    stored: bool
    delay: int
    skip: int
    times: int
