"""Prints the frames of a recording. It follows docs/recording-format.md, and uses nothing of Throng's."""

import json
import pathlib
import sqlite3
import struct
import sys
from collections.abc import Iterator

import zstandard

Agents = dict[int, list[int]]


def unpack(data: bytes) -> bytes:
    return bytes(zstandard.ZstdDecompressor().decompress(data))


def numbers(data: bytes) -> Iterator[int]:
    value = shift = 0
    for byte in data:
        value |= (byte & 127) << shift
        shift += 7
        if byte < 128:
            yield value
            value = shift = 0


def changed(base: int, code: int) -> int:
    value = base + (code >> 1 ^ -(code & 1))
    return (value + 2**31) % 2**32 - 2**31


def checksum(tick: int, data: bytes) -> str:
    total = len(data)
    for start in range(0, len(data), 8):
        bits = ((total ^ int.from_bytes(data[start : start + 8], "little")) + 0x9E3779B97F4A7C15) % 2**64
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        total = bits ^ bits >> 31
    return f"{(total + tick) % 2**64:016x}"


def species_names(database: sqlite3.Connection, tick: int) -> list[str]:
    scenarios = database.execute("SELECT * FROM scenarios WHERE tick <= ? ORDER BY tick DESC", [tick])
    start, data = scenarios.fetchone()
    species = json.loads(unpack(data))["species"]
    since = database.execute(
        "SELECT json FROM commands WHERE tick BETWEEN ? AND ? ORDER BY id", [start, tick]
    )
    for (batch,) in since:
        for command in json.loads(batch):
            if command["command"] == "set_species":
                species = [entry["species"] for entry in command["entries"]]
    return [one["name"] for one in species]


def frames(database: sqlite3.Connection) -> Iterator[tuple[int, Agents]]:
    agents: Agents = {}
    for tick, data in database.execute("SELECT tick, data FROM frames ORDER BY tick"):
        stream = numbers(unpack(data))
        assert next(stream) == tick
        previous = agents if next(stream) > 0 else {}
        count = next(stream)
        for _ in range(14):
            next(stream)
        agents, agent = {}, 0
        for _ in range(count):
            agent = changed(agent, next(stream))
            agents[agent] = []
        for column in range(11):
            for agent, row in agents.items():
                row.append(changed(previous[agent][column] if agent in previous else 0, next(stream)))
        yield tick, agents


def check(database: sqlite3.Connection) -> None:
    assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    assert database.execute("PRAGMA application_id").fetchone() == (0x5448524E,)
    assert database.execute("PRAGMA user_version").fetchone() == (1,)
    for tick, batch, stored in database.execute("SELECT tick, json, checksum FROM commands"):
        assert stored == checksum(tick, batch.encode())
    for tick, _, histogram, *metrics, stored in database.execute("SELECT * FROM metrics"):
        doubles = struct.pack("<14d", *(metric or 0 for metric in metrics))
        assert stored == checksum(tick, doubles + (histogram or "").encode())


def main() -> None:
    database = sqlite3.connect(pathlib.Path(sys.argv[1]).resolve().as_uri() + "?mode=ro", uri=True)
    check(database)
    (precision,) = database.execute("SELECT precision FROM recording").fetchone()
    for tick, agents in frames(database):
        names = species_names(database, tick)
        for agent, (species, flags, *vectors) in agents.items():
            motion = (f"{value * precision:.2f}" for value in vectors[:6])
            print(tick, agent, names[species], flags >> 2 & 1, *motion)


main()
