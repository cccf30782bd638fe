"""The package beside the rest of a process: forks, threads, signals and its end."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import EMPTY, PROGRAM, UNIQUE


def run_script(script, **options):
    words = [sys.executable, "-W", "ignore", "-c", script]
    return subprocess.run(
        words, capture_output=True, text=True, timeout=120, check=False, **options
    )


def test_a_child_forked_right_after_a_call_has_threads_of_its_own():
    result = run_script(f"""
import os, threading, time, bitdoku
puzzles = bitdoku.shuffle("{UNIQUE}", copies=3000).puzzle
def threads():
    return len(os.listdir("/proc/self/task"))
def solves():
    return (bitdoku.solve(puzzles, threads=8).code == 0).all()
for _ in range(40):
    assert solves()
    if (child := os.fork()) == 0:
        os._exit(0 if solves() else 1)
    assert os.waitpid(child, 0)[1] == 0
if (child := os.fork()) == 0:
    endless = lambda: bitdoku.count(["{EMPTY}"] * 8, limit=0, threads=4)
    threading.Thread(target=endless).start()
    while threads() < 6:
        time.sleep(0.01)
    os._exit(0)
assert os.waitpid(child, 0)[1] == 0
""")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("call", [f"count('{EMPTY}', limit=0)", f"solve('{UNIQUE}')"])
def test_python_can_end_while_a_daemon_thread_is_in_a_call(call):
    result = run_script(f"""
import threading, time, bitdoku
bitdoku.solve('{UNIQUE}')
def work():
    while True:
        bitdoku.{call}
threading.Thread(target=work, daemon=True).start()
time.sleep(0.1)
""")
    assert (result.returncode, result.stderr) == (0, "")


def test_ctrl_c_stops_a_run_on_a_quiet_pipe():
    reading, writing = os.pipe()
    script = """
import signal, threading, bitdoku
run = bitdoku.run
threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
run("solve")
"""
    result = run_script(script, stdin=reading)
    os.close(reading)
    os.close(writing)
    assert result.returncode == -signal.SIGINT
    assert "KeyboardInterrupt" in result.stderr


def test_a_terminal_gets_no_control_characters():
    Path("a.csv").write_text(f"puzzle,note\n{UNIQUE},a\x1b[31m\x07\x9b\n")
    ours, theirs = os.openpty()
    subprocess.run([*PROGRAM, "solve", "a.csv", "--keep"], stdout=theirs, check=True)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        shown = terminal.readline() + terminal.readline()
    assert rb"a\x1b[31m\x07\x9b" in shown
