"""Reads a replay with the MCAP project's own reader, and holds its JSON channel to the run's CSV.

Usage: read_replay.py REPLAY CSV. Prints the number of rows, or fails.
"""

import csv
import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator
from mcap.reader import NonSeekingReader, SeekingReader

Row = dict[str, float | str]


def read_channel(path: Path, reader: type[SeekingReader] | type[NonSeekingReader]) -> list[Row]:
    rows: list[Row] = []
    with path.open("rb") as file:
        for schema, channel, message in reader(file, validate_crcs=True).iter_messages():
            if channel.topic != "/kanto/table":
                continue
            assert schema is not None and schema.encoding == "jsonschema", schema
            rules, row = json.loads(schema.data), json.loads(message.data)
            if not rows:
                Draft202012Validator.check_schema(rules)
                # Foxglove and Lichtblick reject a list of types.
                assert all(isinstance(rule["type"], str) for rule in rules["properties"].values()), rules
            Draft202012Validator(rules).validate(row)
            assert set(row) <= set(rules["properties"]), "the schema must name every column"
            assert abs(message.log_time / 1e9 - row["time"]) < 1e-6, message
            rows.append(row)
    return rows


def parse_cell(text: str) -> float | str:
    try:
        return float(text)
    except ValueError:
        return text


def read_csv(path: Path) -> list[Row]:
    with path.open(newline="") as file:
        return [
            {name: parse_cell(text) for name, text in row.items() if text} for row in csv.DictReader(file)
        ]


def main() -> None:
    replay, table = map(Path, sys.argv[1:])
    expected = read_csv(table)
    # One goes by the index at the file's end, and the other reads it through from its start.
    for reader in (SeekingReader, NonSeekingReader):
        for found, wanted in zip(read_channel(replay, reader), expected, strict=True):
            assert found == wanted, (found, wanted)
    print(len(expected))


if __name__ == "__main__":
    main()
