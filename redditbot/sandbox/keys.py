"""The bot's credentials, its tokens and its share of requests."""

from base64 import b64encode

from redditbot.sandbox.site import Site
from redditbot.sandbox.wire import Json, Request, http_error

_TOKEN_SECONDS = 86_400
_WINDOW_SECONDS = 600
_WINDOW_REQUESTS = 1000


class Keys:
    client_id = "sandbox-client"
    client_secret = "sandbox-client-secret"
    password = "sandbox-password"
    refresh_token = "sandbox-refresh-token"

    def __init__(self, site: Site) -> None:
        self.scopes = {"*"}
        self.withdrawn = False
        """Whether Reddit has ended the app's access."""
        self._site = site
        self._expiries: dict[str, int] = {}
        self._window = 0
        self._used = 0

    def expire_tokens(self) -> None:
        self._expiries.clear()

    def grant(self, request: Request) -> Json:
        basic = b64encode(f"{self.client_id}:{self.client_secret}".encode()).decode()
        if self.withdrawn or request.authorization != f"Basic {basic}":
            raise http_error(401)
        login = (request["username"].lower(), request["password"])
        if request["grant_type"] == "refresh_token":
            if request["refresh_token"] != self.refresh_token:
                raise http_error(400)
        elif login != (self._site.bot.lower(), self.password):
            return {"error": "invalid_grant"}
        token = self._site.new_id("token")
        self._expiries[f"bearer {token}"] = request.at + _TOKEN_SECONDS
        return {
            "access_token": token,
            "token_type": "bearer",
            "expires_in": _TOKEN_SECONDS,
            "scope": " ".join(sorted(self.scopes)),
        }

    def admit(self, request: Request, scope: str) -> None:
        if self._expiries.get(request.authorization, 0) <= request.at:
            raise http_error(401, headers=_challenge("invalid_token"))
        if self.withdrawn:
            raise http_error(403)
        if self.scopes.isdisjoint({"*", scope}):
            raise http_error(403, headers=_challenge("insufficient_scope"))
        if self._used > _WINDOW_REQUESTS:
            raise http_error(429)

    def count(self, request: Request) -> dict[str, str]:
        """Charges for a request, and gives the rate headers of its answer."""
        window, elapsed = divmod(request.at, _WINDOW_SECONDS)
        self._used = self._used + 1 if window == self._window else 1
        self._window = window
        remaining = max(0, _WINDOW_REQUESTS - self._used)
        reset = _WINDOW_SECONDS - elapsed
        if remaining:
            # PRAW sleeps, in real time, to spread the remaining requests over the time to the
            # reset. A test's clock stands still, so report a reset near enough to need no sleep.
            reset = min(reset, (remaining - 1) * _WINDOW_SECONDS // _WINDOW_REQUESTS)
        return {
            "x-ratelimit-used": str(self._used),
            "x-ratelimit-remaining": f"{remaining}.0",
            "x-ratelimit-reset": str(reset),
        }


def _challenge(error: str) -> dict[str, str]:
    return {"www-authenticate": f'Bearer realm="reddit", error="{error}"'}
