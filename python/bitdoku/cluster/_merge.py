"""From finished shards to the output, diagnostics and report that one process would have given."""

from __future__ import annotations

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO

import bitdoku._core as _core
from bitdoku.cluster._request import Layout
from bitdoku.cluster._shard import Receipt, Shard

_BLOCK_BYTES = 1 << 20


@dataclass(frozen=True)
class Part:
    shard: Shard
    receipt: Receipt
    before: dict[str, int]  # what to add to the columns that count from the shard's start


def place(shards: list[Shard]) -> list[Part]:
    parts = []
    lines = records = 0
    for shard in shards:
        receipt = shard.receipt()
        if receipt is None:
            raise _core.Error(f"{shard.output}: this shard has vanished; run the command again")
        if shard.index == 1:
            lines = records = 0
        parts.append(Part(shard, receipt, {"line": lines, "record": records}))
        lines += receipt.report["line_breaks"]
        records += receipt.report["records"]
    return parts


def output_pieces(parts: list[Part], layout: Layout) -> Iterator[bytes]:
    return _parquet_pieces(parts, layout) if layout.format == "parquet" else _text(parts, layout)


def _shifts(part: Part, layout: Layout) -> dict[str, int]:
    return {name: by for name, by in part.before.items() if by and name in layout.columns}


def _refuse_other_columns(parts: list[Part], part: Part) -> _core.Error:
    return _core.Error(
        f"{part.shard.name} and {parts[0].shard.name} have different fields to keep; "
        "run on each by itself, or use --to jsonl"
    )


def _text(parts: list[Part], layout: Layout) -> Iterator[bytes]:
    header = None
    for part in parts:
        with part.shard.output.open("rb") as file:
            if layout.format == "csv" and part.shard.index == 1:
                own_header = next(_csv_rows(file))
                if header is None and layout.has_header:
                    yield own_header
                header = header or own_header
                if own_header != header:
                    raise _refuse_other_columns(parts, part)
            shifts = _shifts(part, layout)
            if not shifts:
                yield from iter(partial(file.read, _BLOCK_BYTES), b"")
            elif layout.format == "jsonl":
                yield from _in_blocks(_shifted_json(file, shifts))
            else:
                yield from _in_blocks(_shifted_csv(file, shifts, layout))


def _in_blocks(rows: Iterable[bytes]) -> Iterator[bytes]:
    block = bytearray()
    for row in rows:
        block += row
        if len(block) >= _BLOCK_BYTES:
            yield bytes(block)
            block.clear()
    yield bytes(block)


def _csv_rows(file: BinaryIO) -> Iterator[bytes]:
    for row in file:
        while row.count(b'"') % 2 == 1 and (rest := file.readline()):
            row += rest
        yield row


def _shifted_csv(file: BinaryIO, shifts: dict[str, int], layout: Layout) -> Iterator[bytes]:
    delimiter = layout.delimiter.encode()
    places = {layout.columns.index(name): by for name, by in shifts.items()}
    field = rb'((?:"[^"]*")+|[^%s\n]*)' % re.escape(delimiter)
    start = re.compile(re.escape(delimiter).join([field] * (max(places) + 1)))
    for row in _csv_rows(file):
        match = start.match(row)
        assert match is not None, "every row has every column"
        fields = list(match.groups())
        for index, by in places.items():
            fields[index] = b"%d" % (int(fields[index]) + by)
        yield delimiter.join(fields) + row[match.end() :]


def _shifted_json(file: BinaryIO, shifts: dict[str, int]) -> Iterator[bytes]:
    # In a string every quote is escaped, and kept fields come last: the first such key is ours.
    keys = [(re.compile(rb'[{,]"%s":(\d+)' % name.encode()), by) for name, by in shifts.items()]
    for row in file:
        for key, by in keys:
            if match := key.search(row):
                row = b"%s%d%s" % (row[: match.start(1)], int(match[1]) + by, row[match.end() :])
        yield row


def _parquet_pieces(parts: list[Part], layout: Layout) -> Iterator[bytes]:
    import pyarrow as pa
    import pyarrow.compute as pc

    from bitdoku._parquet import Encoder, batches_of, open_file

    with open_file(str(parts[0].shard.output)) as file:
        encoder = Encoder(file.schema_arrow)
    for part in parts:
        shifts = _shifts(part, layout)
        with open_file(str(part.shard.output)) as file:
            if file.schema_arrow != encoder.schema:
                raise _refuse_other_columns(parts, part)
            for batch in batches_of(file, range(file.num_row_groups)):
                columns = [
                    pc.add(batch[name], shifts[name]) if name in shifts else batch[name]
                    for name in batch.schema.names
                ]
                yield encoder.write(pa.record_batch(columns, schema=encoder.schema))
    yield encoder.end()


def diagnostics(parts: list[Part]) -> list[_core.Diagnostic]:
    """The first few bad records of each kind, on their true lines, and then what was counted."""
    located: list[_core.Diagnostic] = []
    seen: Counter[str] = Counter()
    counted: dict[tuple[str, str, str], _core.Diagnostic] = {}
    for part in parts:
        for each in map(copy, part.receipt.diagnostics):
            if each["line"] > 0:
                each["line"] += part.before["line"]
                seen[each["subject"]] += 1
                if seen[each["subject"]] <= _core.MOST_LOCATED:
                    located.append(each)
                    continue
                each.update({"kind": "more-bad-records", "detail": "", "count": 1})
            total = counted.setdefault((each["kind"], each["subject"], each["detail"]), each)
            if total is not each:
                total["count"] += each["count"]
    for total in counted.values():
        total["total"] = sum(part.receipt.report["records"] for part in parts)
    return located + list(counted.values())


def report(parts: list[Part]) -> dict[str, Any]:
    added = _core.add_reports([json.dumps(part.receipt.report) for part in parts])
    return dict(json.loads(added))
