"""One installation's Redis: the commands that the app uses, within Devvit's published limits."""

import json
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from redditbot.sandbox.wire import Json

_LARGEST_REQUEST = 5_000_000
_UNPUBLISHED_STORAGE = 100_000_000
_TRANSACTION_SECONDS = 5
_TRANSACTIONS_AT_ONCE = 20
_GROWING = ("Set", "HSet", "IncrBy", "HIncrBy")


class PluginError(Exception):
    """What the official client is given in place of an answer."""


@dataclass
class _Transaction:
    began: int
    watched: dict[str, int]
    commands: list[tuple[str, Json]] = field(default_factory=list)


class Redis:
    def __init__(self, clock: Callable[[], int]) -> None:
        self.keys: dict[str, Any] = {}
        """Each holds a text, or a dict of texts."""
        self.capacity = _UNPUBLISHED_STORAGE
        self.conflicts_throw = True
        """Devvit does not say whether a lost race gives an error or an empty answer."""
        self.written = 0
        """Bytes, in all."""
        self._clock = clock
        self._expiry: dict[str, int] = {}
        self._versions: Counter[str] = Counter()
        self._transactions: dict[str, _Transaction] = {}
        self._numbers = count()
        self._used_at_most = 0

    def call(self, command: str, values: Json) -> Json:
        size = _within_limit(values)
        self._delete(*(key for key, end in self._expiry.items() if end <= self._clock()))
        if command in _GROWING:
            self._make_room(size)
        if command in ("Watch", "Multi", "Exec", "Unwatch"):
            return self._transact(command, values)
        if transaction := values.get("transactionId"):
            self._transaction(transaction).commands.append((command, values))
            return {}
        answer = self._run(command, values)
        _within_limit(answer)
        return answer

    def _make_room(self, size: int) -> None:
        if self._used_at_most + size > self.capacity:
            self._used_at_most = len(json.dumps(self.keys))
        if self._used_at_most + size > self.capacity:
            raise PluginError("8 RESOURCE_EXHAUSTED: the storage is full")
        self._used_at_most += size
        self.written += size

    def _transact(self, command: str, values: Json) -> Json:
        if command == "Watch":
            if len(self._open_transactions()) >= _TRANSACTIONS_AT_ONCE:
                raise PluginError("8 RESOURCE_EXHAUSTED: too many transactions")
            id, watched = str(next(self._numbers)), {k: self._versions[k] for k in values["keys"]}
            self._transactions[id] = _Transaction(self._clock(), watched)
            return {"id": id}
        transaction = self._transaction(values)
        if command != "Multi":
            del self._transactions[values["id"]]
        if command != "Exec":
            return {}
        if all(self._versions[key] == seen for key, seen in transaction.watched.items()):
            return {"response": [{"num": len(self._run(*each))} for each in transaction.commands]}
        if self.conflicts_throw:
            raise PluginError("2 UNKNOWN: redis: transaction failed")
        return {"response": []}

    def _transaction(self, named: Json) -> _Transaction:
        if named["id"] not in self._open_transactions():
            raise PluginError("5 NOT_FOUND: the transaction has timed out")
        return self._transactions[named["id"]]

    def _open_transactions(self) -> dict[str, _Transaction]:
        earliest = self._clock() - _TRANSACTION_SECONDS
        self._transactions = {id: t for id, t in self._transactions.items() if t.began >= earliest}
        return self._transactions

    def _run(self, command: str, values: Json) -> Json:
        key = values.get("key", "")
        match command:
            case "Get":
                return _present(self.keys.get(key))
            case "Set":
                if values["nx"] and key in self.keys:
                    return _present(None if self.conflicts_throw else "")
                self._delete(key)
                self.keys[key] = values["value"]
                self._expire(key, values["expiration"])
                return {"value": "OK"}
            case "IncrBy":
                self._versions[key] += 1
                self.keys[key] = str(int(self.keys.get(key, 0)) + values["value"])
                return {"value": int(self.keys[key])}
            case "Del":
                self._delete(*values["keys"])
                return {}
            case "Exists":
                return {"existingKeys": sum(key in self.keys for key in values["keys"])}
            case "Expire":
                self._expire(key, values["seconds"])
                return {}
            case "HSet" | "HIncrBy" | "HDel":
                return self._change_hash(command, key, values)
        return _read_hash(command, self.keys.get(key, {}), values)

    def _change_hash(self, command: str, key: str, values: Json) -> Json:
        self._versions[key] += 1
        fields = self.keys.setdefault(key, {})
        if command == "HIncrBy":
            fields[values["field"]] = str(int(fields.get(values["field"], 0)) + values["value"])
        elif not (values.get("fv") or values.get("fields")):
            raise PluginError("3 INVALID_ARGUMENT: wrong number of arguments")
        fields.update((pair["field"], pair["value"]) for pair in values.get("fv", ()))
        for name in values.get("fields", ()):
            fields.pop(name, None)
        if not fields:
            self._delete(key)
        return {"value": len(fields)}

    def _expire(self, key: str, seconds: int) -> None:
        if seconds and key in self.keys:
            self._expiry[key] = self._clock() + seconds

    def _delete(self, *keys: str) -> None:
        for key in keys:
            self._versions[key] += 1
            self.keys.pop(key, None)
            self._expiry.pop(key, None)


def _read_hash(command: str, fields: dict[str, str], values: Json) -> Json:
    match command:
        case "HGet":
            return _present(fields.get(values["field"]))
        case "HGetAll":
            return {"fieldValues": fields}
        case "HKeys":
            return {"keys": list(fields)}
        case "HLen":
            return {"value": len(fields)}
        case "HScan":
            end = values["cursor"] + values["count"]
            batch = list(fields.items())[values["cursor"] : end]
            pairs = [{"field": name, "value": value} for name, value in batch]
            return {"cursor": end if end < len(fields) else 0, "fieldValues": pairs}
    raise NotImplementedError(f"The stand-in's Redis lacks {command}.")


def _present(value: str | None) -> Json:
    if value is None:
        raise PluginError("redis: nil")
    return {"value": value}


def _within_limit(message: Json) -> int:
    if (size := len(json.dumps(message))) > _LARGEST_REQUEST:
        raise PluginError("8 RESOURCE_EXHAUSTED: the request is over 5 MB")
    return size
