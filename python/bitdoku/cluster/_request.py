"""The driver's command line: its own options, and those of the command that it runs."""

from __future__ import annotations

import argparse
import re
from dataclasses import dataclass

import bitdoku._core as _core
from bitdoku._files import encoded, require_parquet_output

_COMMANDS = ("solve", "count", "validate", "analyze")
_DRIVER_FLAGS = {"files", "--output", "--report", "--quiet", "--threads", "--no-header"}
# These need all records in one process, or are the driver's to set.
_REFUSED_FLAGS = {"--shard", "--stats", "--clean", "--rejects", "--html", "--memory", "--temp-dir"}
_VALIDATE_POSITIONS = ["file", "line", "record"]  # the start of its default columns


@dataclass(frozen=True)
class Layout:
    """What it takes to join the shards' outputs."""

    format: str  # as --to spells it, or "parquet"
    delimiter: str
    has_header: bool
    columns: list[str]  # the command's own, at least up to the last that is a position


@dataclass(frozen=True)
class Request:
    arguments: list[str]  # the command, with all options that its output depends on
    files: list[str]
    output: str
    layout: Layout
    report: str | None
    scheduler: str | None
    workers: int | None
    threads: int
    shard_bytes: int | None
    work_folder: str
    is_quiet: bool


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from 1 up')
    return int(text)


def _size(text: str) -> int:
    match = re.fullmatch(r"([1-9]\d*)([KMG]?)", text.upper())
    if not match:
        raise argparse.ArgumentTypeError(f'"{text}" is not like 500K, 64M or 1G')
    return int(match[1]) << 10 * ["", "K", "M", "G"].index(match[2])


def _declare(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument
    add("files", nargs="+", metavar="FILE")
    add("-o", "--output", required=True, metavar="PATH", help="Written whole or not at all")
    where = parser.add_mutually_exclusive_group().add_argument
    where("--scheduler", metavar="ADDRESS", help="Of a Dask cluster that shares these files")
    where("--workers", type=_positive, metavar="N", help="Local ones (default: one a core)")
    add("-j", "--threads", type=_positive, default=1, metavar="N", help="For each shard (1)")
    add("--shard-size", type=_size, metavar="SIZE", help="Like 64M (default: by the input's size)")
    add("--work-dir", metavar="PATH", help="For finished shards (default: PATH.shards, after -o)")
    add("--no-header", action="store_true", help="No header row in CSV")
    add("--report", metavar="PATH", help="Write the run's summary as JSON")
    add("-q", "--quiet", action="store_true", help="No progress or summary; errors still show")

    add = parser.add_argument_group(f"options of bitdoku {command}").add_argument
    for names, value_name, text in _core.flags_of(command):
        if names[-1] in _DRIVER_FLAGS:
            continue
        shown = argparse.SUPPRESS if names[-1] in _REFUSED_FLAGS else text.replace("%", "%%")
        if value_name:
            add(*names, dest=names[-1], action="append", metavar=value_name, help=shown)
        else:
            add(*names, dest=names[-1], action="append_const", const=None, help=shown)


def _layout(arguments: list[str], output: str, has_header: bool) -> Layout:
    kind, delimiter, columns = _core.layout_of(encoded([*arguments, "--output", output]))
    if kind == "parquet":
        require_parquet_output(output)
    if output.lower().endswith((".npy", ".npz")):
        kind = "NumPy's format"
    if kind in ("json", "grid", "NumPy's format"):
        raise _core.Error(f"shards in {kind} cannot be joined; write csv, jsonl, line or Parquet")
    if not columns and arguments[0] == "validate" and kind != "line":
        columns = _VALIDATE_POSITIONS
    if kind == "line" and {"line", "record"}.intersection(columns):
        raise _core.Error("bare lines have no fields to renumber; write positions as csv or jsonl")
    return Layout(kind, delimiter, has_header, columns)


def parse_request(words: list[str]) -> Request:
    parser = argparse.ArgumentParser(
        prog="python -m bitdoku.cluster", description="Runs a command in shards, through Dask."
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for command in _COMMANDS:
        _declare(commands.add_parser(command, allow_abbrev=False), command)
    if not words or words[0] not in _COMMANDS:
        parser.parse_args(words)  # ends with the help, or with what is wrong
    given = commands.choices[words[0]].parse_intermixed_args(words[1:])
    given.command = words[0]

    flags = {name: each for name, each in vars(given).items() if name.startswith("-") and each}
    for name in sorted(flags.keys() & _REFUSED_FLAGS):
        raise _core.Error(f"{name} does not work across shards; run `bitdoku {given.command}`")
    if any("distinct" in value for value in flags.get("--require", [])):
        raise _core.Error("duplicates cannot be found across shards; run `bitdoku dedupe`")
    if given.output in ("", "-"):
        raise _core.Error("-o must name a file")

    arguments = [given.command]
    for name, values in flags.items():
        for value in values:
            arguments += [name] if value is None else [name, value]
    return Request(
        arguments=arguments,
        files=given.files,
        output=given.output,
        layout=_layout(arguments, given.output, not given.no_header),
        report=given.report,
        scheduler=given.scheduler,
        workers=given.workers,
        threads=given.threads,
        shard_bytes=given.shard_size,
        work_folder=given.work_dir or given.output + ".shards",
        is_quiet=given.quiet,
    )
