"""Turning msgspec's word on a misshapen file into a key, a cause and the nearest valid name."""

import re
from typing import Any

from msgspec import ValidationError, inspect

from journal.errors import did_you_mean

_STEP = re.compile(r"\.(\w+)|\[(\d+|\.\.\.)\]")


def explain(error: ValidationError, data: Any, shape: type) -> tuple[str, str]:
    message, _, path = str(error).partition(" - at `")
    quoted = re.search(r"[`'](.*?)[`']", message)
    word = quoted[1] if quoted else ""
    expected = inspect.type_info(shape)
    keys: list[str] = []
    for name, index in _STEP.findall(path):
        expected = _narrowed(expected, data)
        if isinstance(expected, inspect.UnionType):  # the path ends at a `do` that names no change
            known = [str(one.tag) for one in expected.types if isinstance(one, inspect.StructType)]
            return ", ".join(keys), f"There is no change “{word}”.{did_you_mean(word, known)}"
        if name and isinstance(expected, inspect.StructType):
            expected = next((field.type for field in expected.fields if field.encode_name == name), expected)
            data = data.get(name)
            keys.append(name)
        elif isinstance(expected, inspect.DictType):
            key = next((key for key, value in data.items() if word in str(value)), next(iter(data)))
            expected, data = expected.value_type, data[key]
            keys[-1] += f".{key}"
        elif isinstance(expected, inspect.ListType):
            expected, data = expected.item_type, data[int(index)]
            label = data.get("id") if isinstance(data, dict) else None
            keys[-1] += f" {label or int(index) + 1}"
    expected = _narrowed(expected, data)
    if "unknown field" in message and isinstance(expected, inspect.StructType):
        cause = f"There is no key “{word}”.{did_you_mean(word, (field.encode_name for field in expected.fields))}"
    elif isinstance(expected, inspect.LiteralType):
        cause = f"“{data}” is not allowed here.{did_you_mean(str(data), map(str, expected.values))}"
    elif "missing required field" in message:
        cause = f"The key “{word}” is missing."
    else:
        cause = f"{message.replace('`', '')}."
    return ", ".join(keys), cause


def _narrowed(expected: inspect.Type, data: Any) -> inspect.Type:
    """The member of a union that the data is trying to be."""
    if not isinstance(expected, inspect.UnionType):
        return expected
    members = [one for one in expected.types if not isinstance(one, inspect.NoneType)]
    for one in members:
        is_tagged = isinstance(one, inspect.StructType) and isinstance(data, dict) and one.tag == data.get("do")
        if len(members) == 1 or is_tagged or (isinstance(one, inspect.ListType) and isinstance(data, list)):
            return one
    return expected
