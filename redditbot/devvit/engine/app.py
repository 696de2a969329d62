"""The one entrance. Requests overlap, so each is a generator that waits under its number."""

import json
from collections.abc import Callable

from redditbot.devvit.engine import settings, work
from redditbot.devvit.engine.asking import Asking, Json, ShellError
from redditbot.devvit.engine.visit import Request, Visit
from redditbot.posts.press import BUNDLED, Press
from redditbot.referee.core import described
from rules.errors import BadInput


class Engine:
    """`clock` gives the time of day, and `timer` any steady count, both in seconds."""

    def __init__(self, clock: Callable[[], int], timer: Callable[[], float]) -> None:
        Press.compiled = BUNDLED
        self._clock = clock
        self._timer = timer
        self._waiting: dict[int, Asking[Json]] = {}

    def step(self, number: int, message: str) -> str:
        """Takes a request, or the answers to its last calls. Gives more calls, or its end."""
        given = json.loads(message)
        try:
            if number in self._waiting:
                return json.dumps({"calls": self._waiting[number].send(given)})
            self._waiting[number] = self._serve(Request(**given))
            return json.dumps({"calls": next(self._waiting[number])})
        except StopIteration as stop:
            end = stop.value
        except (ShellError, BadInput) as error:
            end = {"error": str(error)}
        except Exception as error:
            end = {"error": described(error)}
        self._waiting.pop(number, None)
        return json.dumps(end)

    def _serve(self, request: Request) -> Asking[Json]:
        visit = Visit(request, self._clock, self._timer)
        try:
            if request.kind == "setting":
                reply = settings.validate(request.name, request.values.get("value"))
            elif request.kind == "work":
                reply = {}
                if (yield from visit.open_to_change(patient=False)):
                    yield from work.do_all(visit)
            else:
                from redditbot.devvit.engine import menus  # A comment's cold start is spared it.

                reply = yield from menus.answer(visit)
        finally:
            visit.close()
        return {"reply": reply, "wake": visit.wake}
