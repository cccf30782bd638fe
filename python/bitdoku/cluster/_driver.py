"""Hands the unfinished shards to Dask, and joins the results."""

from __future__ import annotations

import json
import logging
import os
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import bitdoku._core as _core
import bitdoku.cluster._merge as _merge
from bitdoku.cluster._plan import Plan, make_plan
from bitdoku.cluster._request import Request
from bitdoku.cluster._shard import Shard, stamp_of, write_json

_LOOPBACK = "127.0.0.1"
_RETRIES = 2  # of a shard that fails; one whose worker is lost is run again by Dask itself


class _Console:
    def __init__(self, is_quiet: bool) -> None:
        self._is_quiet = is_quiet
        self._is_terminal = sys.stderr.isatty()
        self._shown_at = time.monotonic()

    def error(self, text: str) -> None:
        print(("\r\033[K" if self._is_terminal else "") + text, file=sys.stderr, flush=True)

    def tell(self, text: str) -> None:
        if not self._is_quiet:
            self.error(text)

    def progress(self, done: int, total: int, seconds_left: float) -> None:
        """In place on a terminal; in a log, a line now and then."""
        now = time.monotonic()
        if self._is_quiet or (now - self._shown_at < (0.1 if self._is_terminal else 5)):
            return
        self._shown_at = now
        text = f"{done:,} of {total:,} shards, about {seconds_left:,.0f} s left"
        print(f"\r\033[K{text}" if self._is_terminal else f"{text}\n", end="", file=sys.stderr)
        sys.stderr.flush()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Processes started in here stay so. A terminal signals them all, and each would complain."""
    earlier = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)


@contextmanager
def _connect(request: Request, shards: int) -> Iterator[Any]:
    try:
        from dask.system import CPU_COUNT
        from distributed import Client, LocalCluster
    except ImportError as error:
        raise _core.Error(f"this needs Dask: pip install 'bitdoku[cluster]' ({error})") from error
    with ExitStack() as stack:
        with _deaf_to_ctrl_c():
            cluster = request.scheduler or stack.enter_context(
                LocalCluster(
                    host=_LOOPBACK,
                    n_workers=request.workers or min(shards, max(1, CPU_COUNT // request.threads)),
                    threads_per_worker=1,
                    memory_limit=None,
                    dashboard_address=f"{_LOOPBACK}:0",  # Dask serves health checks anyway
                    scheduler_kwargs={"dashboard": False},
                    silence_logs=logging.CRITICAL,
                )
            )
        yield stack.enter_context(Client(cluster))


def _run_shards(request: Request, shards: list[Shard], total: int, console: _Console) -> None:
    with _connect(request, len(shards)) as client:
        from distributed import KilledWorker, as_completed

        if not client.nthreads():
            console.tell("waiting for a worker to join the cluster")
        started = time.monotonic()
        futures = client.map(
            Shard.run, shards, threads=request.threads, retries=_RETRIES, pure=False
        )
        running = dict(zip(futures, shards, strict=True))
        for done, future in enumerate(as_completed(futures), 1):
            shard = running.pop(future)
            try:
                future.result()
            except (_core.Error, OSError, KilledWorker) as error:
                where = f" (in shard {shard.index}/{shard.count}, whose lines count from its start)"
                raise _core.Error(f"{error}{where if shard.index > 1 else ''}") from error
            future.release()  # or Dask would compute it again if its worker were lost
            seconds_left = (time.monotonic() - started) / done * len(running)
            console.progress(total - len(running), total, seconds_left)


def _write_output(request: Request, plan: Plan, console: _Console) -> None:
    """Leaves only the receipts and the output's stamp, so that one more run has nothing to do."""
    stamp_file = plan.folder / "output.json"

    def stamp() -> list[object]:
        return [
            os.path.abspath(request.output),
            request.layout.has_header,
            stamp_of(request.output),
        ]

    with suppress(FileNotFoundError, ValueError):
        if json.loads(stamp_file.read_bytes()) == stamp():
            console.tell(f"{request.output} is up to date")
            return

    total = len(plan.shards)
    # NFS remembers that a name was not found, even after another machine has made the file. So
    # only names that the folder lists are looked up.
    listed = set(plan.folder.iterdir())
    unfinished = [shard for shard in plan.shards if not shard.is_finished(listed)]
    if len(unfinished) < total:
        console.tell(f"{total - len(unfinished):,} of {total:,} shards were already finished")
    if unfinished:
        _run_shards(request, unfinished, total, console)
    pieces = _merge.output_pieces(_merge.place(plan.shards), request.layout)
    _core.write_file(os.fsencode(request.output), pieces)
    write_json(stamp_file, stamp())
    for shard in plan.shards:
        shard.output.unlink(missing_ok=True)


def _summary(report: dict[str, Any], command: str) -> str:
    counts = report["findings" if command == "validate" else "status"]
    listed = ", ".join(f"{count:,} {name}" for name, count in counts.items())
    listed = listed or ("no findings" if command == "validate" else "nothing to report")
    return (
        f"{report['records']:,} records in {report['seconds']:.1f} s "
        f"(shards: {report['shards']:,}): {listed}"
    )


def run(request: Request) -> int:
    """Gives the exit code that one process would have given."""
    started = time.monotonic()
    console = _Console(request.is_quiet)
    plan = make_plan(request, console.tell)
    _write_output(request, plan, console)

    parts = _merge.place(plan.shards)
    for diagnostic in _merge.diagnostics(parts):
        if message := _core.describe(diagnostic, request.is_quiet):
            console.error(message)
    report = _merge.report(parts)
    report |= {
        "shards": len(parts),
        "shard_seconds": report["seconds"],
        "seconds": time.monotonic() - started,
    }
    if request.report:
        write_json(request.report, report)
    console.tell(_summary(report, request.arguments[0]))
    return max(part.receipt.exit_code for part in parts)
