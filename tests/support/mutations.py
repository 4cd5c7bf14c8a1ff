"""Random changes to texts and data, for fuzzing."""

import copy
import json
import re

ODD = [
    *"\"'`\\{}[](),:;#&*!|>%@?-+=/._~\t\n\0\x1b\x7f\x85\xa0\u2028\u202e\ufeff\ud800０²½Ⅷ٣İßǅ万千点多几😀",
    *["", " ", "  ", "- ", ": ", "null", "~", "nan", "inf", "1e308", "1e-320", "-0", "9" * 40, "0.1", "1,2", "1.200,5"],
    *["{product.price}", "%(x)s", "{0}", "<<", "&a ", "*a", "---", "true", "no", "derived", "must", " not ", " in "],
]
VALUES = [
    None,
    True,
    False,
    0,
    -1,
    2.5,
    1e308,
    10**400,
    float("nan"),
    "",
    "x",
    "\ud800",
    [],
    {},
    [[]],
    [None],
    {"min": "a"},
]


def mutated(chance, text, pieces=ODD):
    for _ in range(chance.choice([1, 1, 2, 4])):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 1, 3, 12])
        other = chance.randint(0, len(text))
        new = chance.choice(
            [chance.choice(pieces), chance.choice(ODD), "", text[other : other + 9], text[start:end] * 30]
        )
        text = text[:start] + new + text[end:]
    return text


def mutated_value(chance, value):
    """One place deep in JSON data, replaced, removed or changed."""
    if isinstance(value, dict | list) and value and chance.random() < 0.85:
        value, key = copy.copy(value), chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if chance.random() < 0.15:
            del value[key]
        else:
            value[key] = mutated_value(chance, value[key])
        return value
    if isinstance(value, str) and chance.random() < 0.6:
        return chance.choice([mutated(chance, value), "1", "price", "budget", "more", "repair", "choose"])
    return chance.choice(VALUES)


def as_json(model):
    return json.loads(model.model_dump_json(), parse_constant=lambda name: 1 / 0)


def words_in(text):
    return re.findall(r"[^\s,:\[\]{}]+", text)


def mutated_yaml(chance, text):
    lines, words = text.split("\n"), words_in(text)
    for _ in range(chance.choice([1, 1, 2, 3])):
        at, other = chance.randrange(len(lines)), chance.choice(lines)
        key = lines[at].partition(":")[0]
        lines[at] = chance.choice([
            mutated(chance, lines[at], words), "", other, f"{key}:{other.partition(':')[2]}",
            f"{key}: {chance.choice([*ODD, '[]', '{}', '[[]]', '{a: }', '[{}]'])}",
            f"{key}: {chance.choice(words)}",
            f"{lines[at]}\n{key[: len(key) - len(key.lstrip())]}{other.strip()}",
        ])  # fmt: skip
    return "\n".join(lines)


def mutated_bytes(chance, data):
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 2, 6])):
        at, new = chance.randrange(len(data)), chance.choice([b"\0", b"\xff", b"\xff" * 4, chance.randbytes(1)])
        data[at : at + chance.choice([len(new)] * 9 + [0, 40])] = new
    return bytes(data)


def mutated_rows(chance, rows, pieces):
    """Cells, whole rows or whole columns of a table, changed."""
    rows = [list(row) for row in rows]
    for _ in range(chance.choice([1, 1, 2, 4])):
        row, other = chance.choice(rows), chance.choice(rows)
        at = chance.randrange(len(row) or 1)
        new = chance.choice(
            [chance.choice(pieces), chance.choice(ODD), mutated(chance, "".join(row[at : at + 1]), pieces)]
        )
        match chance.choice(["cell"] * 5 + ["column", "no column", "short row", "row again", "few rows"]):
            case "cell":
                row[at : at + 1] = [new]
            case "column" | "no column" as change:
                for each in rows[1:] if change == "column" else rows:
                    each[at : at + 1] = [new] * (change == "column")
            case "short row":
                del row[at:]
            case "row again":
                rows.insert(chance.randrange(len(rows)), list(other))
            case "few rows":
                del rows[chance.randint(1, 3) :]
    return rows
