"""The driver, against a real scheduler and worker processes on loopback."""

import gzip
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from conftest import CONFLICT, MULTIPLE, SMALLEST, UNIQUE, UNSOLVABLE, command, text_of

import bitdoku

DRIVER = [sys.executable, "-m", "bitdoku.cluster"]
DASK_FLAGS = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def running(*words, **options):
    with subprocess.Popen(list(map(str, words)), **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(process, condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Cluster:
    def __init__(self, folder, stack):
        self._folder, self._stack = folder, stack
        contact = folder / "scheduler.json"
        scheduler = self._start("dask_scheduler", "--port", 0, "--scheduler-file", contact)
        wait_for(scheduler, lambda: contact.exists() and contact.read_text().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]
        self.workers = [self.start_worker(), self.start_worker()]

    def start_worker(self):
        flags = ["--nthreads", 1, "--no-nanny", "--local-directory", self._folder]
        return self._start("dask_worker", self.address, *flags)

    def _start(self, module, *flags):
        words = [sys.executable, "-m", f"distributed.cli.{module}", *flags, *DASK_FLAGS]
        return self._stack.enter_context(running(*words, cwd=self._folder))

    def driver(self, *arguments):
        return [*DRIVER, *arguments, "--scheduler", self.address, "--shard-size", "100K"]

    def run(self, *arguments):
        return command(program=self.driver(*arguments))


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with ExitStack() as stack:
        yield Cluster(tmp_path_factory.mktemp("cluster"), stack)


@pytest.fixture
def files(dataset):
    """The same rows in four formats, with faults and awkward text far from the start."""
    pairs = zip(dataset.puzzle[:4000], dataset.solution[:4000], strict=True)
    rows = [[text_of(puzzle), text_of(solution), "x"] for puzzle, solution in pairs]
    rows[1500][:2] = MULTIPLE, SMALLEST
    rows[2500][0] = UNIQUE[1:]
    rows[3999][0] = CONFLICT
    for row in rows[2007::50]:
        row[2] = 'two\nlines,"line":1'
    names = ["puzzle", "solution", "note"]
    quoted = ['{},{},"{}"\n'.format(*row[:2], row[2].replace('"', '""')) for row in rows]
    text = ",".join(names) + "\n" + "".join(quoted)
    Path("a,b.csv").write_text(text)
    Path("a.csv.gz").write_bytes(gzip.compress(text.encode()))
    Path("counted.txt").write_text("3999\n" + "".join(row[0] + "\n" for row in rows))
    objects = [dict(zip(names, row, strict=True)) for row in rows]
    Path("a.jsonl").write_text("".join(json.dumps(each) + "\n" for each in objects))
    pq.write_table(pa.Table.from_pylist(objects), "a.parquet", row_group_size=900)


def contents(path):
    if path.endswith(".parquet"):
        return pq.read_table(path)
    return (
        gzip.decompress(Path(path).read_bytes())
        if path.endswith(".gz")
        else Path(path).read_bytes()
    )


def counts_in(path):
    report = json.loads(Path(path).read_text())
    timed = {"seconds", "serial_seconds", "shard_seconds", "shards", "threads", "stages"}
    return {key: value for key, value in report.items() if key not in timed}


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        ("solve a,b.csv a.csv.gz --keep --columns file,record,solution,line", "csv.gz"),
        ("validate a,b.csv a.jsonl a.parquet counted.txt", "csv"),
        ("count a.jsonl --limit 7 --keep --columns count,line,record", "jsonl"),
        ("analyze a,b.csv --columns clues,er,record --no-header", "tsv"),
        ("solve a.parquet a,b.csv", "txt"),
        ("solve a.parquet --columns record,solution --keep", "parquet"),
    ],
)
def test_output_report_and_messages_are_those_of_one_process(cluster, files, arguments, output):
    alone = command(*arguments.split(), "-o", f"one.{output}", "--report", "one.json")
    shared = cluster.run(*arguments.split(), "-o", f"all.{output}", "--report", "all.json")
    assert shared.returncode == alone.returncode == 1, shared.stderr
    assert contents(f"all.{output}") == contents(f"one.{output}")
    assert counts_in("all.json") == counts_in("one.json")
    assert json.loads(Path("all.json").read_text())["shards"] > 2

    def errors(result):
        lines = result.stderr.splitlines()
        return sorted(line for line in lines if ": malformed: " in line or ": conflict: " in line)

    assert errors(shared) == errors(alone)


def test_a_count_line_is_checked_wherever_the_reader_finds_one(cluster):
    Path("in.txt").write_text("My puzzles\n2001\n" + f"{UNIQUE}\n" * 2000)
    assert cluster.run("validate", "in.txt", "-o", "out.csv").returncode == 1
    assert ",record-count," in Path("out.csv").read_text()


def test_verdicts_are_located_and_counted_as_by_one_process(cluster):
    Path("in.txt").write_text((f"{UNIQUE}\n" * 499 + f"{UNSOLVABLE}\n") * 8)
    alone = command("solve", "in.txt", "-o", "one.csv").stderr.splitlines()[:-1]
    assert alone[4:] == [
        "in.txt:2500: unsolvable: no givens clash, yet no solution exists",
        "... and 3 more unsolvable",
    ]
    assert cluster.run("solve", "in.txt", "-o", "all.csv").stderr.splitlines()[-7:-1] == alone
    assert cluster.run("solve", "in.txt", "-o", "all.csv", "-q").stderr == ""


@pytest.fixture(scope="module")
def long_job(tmp_path_factory, dataset):
    """The arguments of a run of 200 shards, and its output."""
    folder = tmp_path_factory.mktemp("long")
    (folder / "in.txt").write_text("".join(text_of(cells) + "\n" for cells in dataset.puzzle) * 12)
    arguments = ["solve", str(folder / "in.txt")]
    bitdoku.run(*arguments, "-o", folder / "out.csv")
    return [*arguments, "-o", "out.csv"], (folder / "out.csv").read_bytes()


def receipts():
    return {path: path.stat().st_mtime_ns for path in Path("out.csv.shards").glob("*/*.done")}


def test_a_worker_is_killed_mid_run(cluster, long_job):
    arguments, expected = long_job
    with running(*cluster.driver(*arguments)) as driver:
        wait_for(driver, lambda: len(receipts()) >= 10)
        victim = cluster.workers.pop()
        victim.send_signal(signal.SIGSTOP)  # so that it surely holds shards that it never finishes
        finished = len(receipts())
        wait_for(driver, lambda: len(receipts()) >= finished + 10)
        victim.kill()
        assert not Path("out.csv").exists()
        assert driver.wait(120) == 0
    cluster.workers.append(cluster.start_worker())
    assert Path("out.csv").read_bytes() == expected


def test_the_driver_is_killed_and_run_again(cluster, long_job):
    arguments, expected = long_job
    with running(*cluster.driver(*arguments)) as driver:
        wait_for(driver, lambda: len(receipts()) >= 10)
    finished = receipts()
    assert not Path("out.csv").exists()

    again = cluster.run(*arguments)
    assert again.returncode == 0
    assert "shards were already finished" in again.stderr
    assert Path("out.csv").read_bytes() == expected
    assert finished.items() < receipts().items()
    assert "up to date" in cluster.run(*arguments).stderr


DRIVER_THAT_REMEMBERS_MISSES = """
import errno, io, os, runpy

missed = set()

def remembering(call):
    def look_up(path, *arguments, **options):
        if str(path) in missed:
            raise FileNotFoundError(errno.ENOENT, "remembered as missing", path)
        try:
            return call(path, *arguments, **options)
        except FileNotFoundError:
            if os.path.basename(os.path.dirname(str(path))).startswith("plan-"):
                missed.add(str(path))
            raise
    return look_up

io.open, os.stat = remembering(io.open), remembering(os.stat)
runpy.run_module("bitdoku.cluster", run_name="__main__")
"""


def test_shards_are_found_where_the_file_system_remembers_a_miss_as_nfs_does(cluster, files):
    words = cluster.driver("count", "a.jsonl", "-o", "out.txt")[len(DRIVER) :]
    driver = command(program=[sys.executable, "-c", DRIVER_THAT_REMEMBERS_MISSES, *words])
    assert "vanished" not in driver.stderr
    assert Path("out.txt").read_text() == command("count", "a.jsonl", "--to", "line").stdout


def test_nothing_is_skipped_once_the_input_or_the_options_change(cluster):
    def count(*flags):
        cluster.run("count", "in.txt", "-o", "out.txt", *flags)
        return Path("out.txt").read_text()

    Path("in.txt").write_text(MULTIPLE)
    assert count() == "25\n"
    assert count("--limit", "3") == "3\n"
    Path("in.txt").write_text(UNIQUE)
    assert count("--limit", "3") == "1\n"
    os.remove("out.txt")
    assert count("--limit", "3") == "1\n"


def test_ctrl_c_at_a_terminal_ends_the_driver_and_its_workers_quietly(long_job):
    words = [*DRIVER, *long_job[0], "--workers", 1, "--shard-size", "50K", "-q"]
    with running(*words, stderr=subprocess.PIPE, text=True, start_new_session=True) as driver:
        wait_for(driver, receipts)
        os.killpg(driver.pid, signal.SIGINT)
        _, errors = driver.communicate(timeout=120)  # the workers hold the pipe until they end
    assert driver.returncode == -signal.SIGINT
    assert errors == "\nbitdoku: interrupted; the same command goes on from here\n"


def test_the_default_cluster_is_local_and_listens_on_loopback_only(long_job):
    arguments, expected = long_job
    with running(*DRIVER, *arguments, "--workers", 2, "--shard-size", "100K") as driver:
        wait_for(driver, receipts)
        root = psutil.Process(driver.pid)
        family = [root, *root.children(recursive=True)]
        sockets = [each for process in family for each in process.net_connections()]
        assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
        assert driver.wait(120) == 0
    assert Path("out.csv").read_bytes() == expected


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("solve a.txt -o out.json", "cannot be joined"),
        ("solve a.txt -o out.npy", "cannot be joined"),
        ("solve a.txt -o out.txt --columns line", "renumber"),
        ("solve a.txt -o a.txt", "also an input"),
        ("solve missing.txt -o out.csv", "missing.txt"),
        ("solve a.txt -o out.csv --columns nothing", 'no column "nothing"'),
        ("validate a.txt -o out.csv --clean good.txt", "--clean does not work across shards"),
        ("validate a.txt -o out.csv --require minimal,distinct", "duplicates"),
        ("solve a.txt cut.txt.gz -o out.csv", "cut.txt.gz"),
        ("solve a.txt b.csv --keep -o out.csv", "different fields"),
    ],
)
def test_what_cannot_be_done_is_refused(cluster, arguments, words):
    Path("a.txt").write_text(UNIQUE)
    Path("b.csv").write_text(f"puzzle,id\n{UNIQUE},1\n")
    Path("cut.txt.gz").write_bytes(gzip.compress(f"{UNIQUE}\n".encode() * 9000)[:-30])
    result = cluster.run(*arguments.split())
    assert (result.returncode, words in result.stderr) == (2, True), result.stderr
    assert "Traceback" not in result.stderr
    assert not Path("out.csv").exists()
