"""Checked access to parsed JSON, so that a value of the wrong type costs one record and says why."""

from typing import Any, TypeVar

from interplay.reading.skips import BadRecordError

Value = TypeVar("Value")

_TYPE_NAMES: dict[type, str] = {
    str: "a string",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def optional(record: dict[str, Any], key: str, kind: type[Value]) -> Value | None:
    value = record.get(key)
    if value is not None and (type(value) is not kind or (isinstance(value, int) and abs(value) >= 2**63)):
        raise BadRecordError(f"{key!r} must be {_TYPE_NAMES[kind]}")
    return value


def required(record: dict[str, Any], key: str, kind: type[Value]) -> Value:
    value = optional(record, key, kind)
    if value is None:
        raise BadRecordError(f"{key!r} is missing")
    return value


def objects(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    values = optional(record, key, list) or []
    if not all(isinstance(value, dict) for value in values):
        raise BadRecordError(f"{key!r} must hold objects")
    return values


def strings(value: Any, depth: int = 4) -> list[str]:
    """The strings and numbers in a value, which may be a list or an object of them."""
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [string for item in items for string in strings(item, depth - 1)] if depth else []
    return [] if value is None or isinstance(value, bool) else [str(value)]


def text_of(value: Any) -> str:
    return " ".join(strings(value))
