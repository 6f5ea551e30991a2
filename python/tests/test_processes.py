import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import graft

TEXTS = [f"Wash {n} cells twice with cold PBS." for n in range(20)]


def java_of(pid):
    (java,) = [child for child in psutil.Process(pid).children() if child.name() == "java"]
    return java


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def python(code, **options):
    pipe = subprocess.PIPE
    return subprocess.Popen(
        [sys.executable, "-u", "-c", code], stdin=pipe, stdout=pipe, text=True, **options
    )


def test_threads_share_a_model(nlp):
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(nlp, TEXTS * 5)) == [nlp(text) for text in TEXTS] * 5


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_get_an_adapted_model(adapted, method):
    expected = [adapted(text) for text in TEXTS]
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map(adapted, TEXTS) == expected
        java = java_of(pool.apply(os.getpid))
    wait_until(lambda: has_ended(java))
    assert adapted(TEXTS[0]) == expected[0]


@pytest.mark.parametrize("killed", [False, True])
def test_no_process_is_left_and_nothing_is_printed(killed):
    code = "import graft; print(len(graft.load()('It works.').words)); input()"
    with python(code, stderr=subprocess.PIPE, env={**os.environ, "PYTHONDEVMODE": "1"}) as script:
        assert script.stdout.readline() == "3\n"
        (java,) = psutil.Process(script.pid).children(recursive=True)
        assert "jvm.options" in " ".join(java.cmdline())
        if killed:
            script.kill()
            wait_until(lambda: has_ended(java))
        else:
            assert script.communicate("\n") == ("", "")
            assert not java.is_running()


def test_ctrl_c_stops_a_job_and_nothing_else(protocols):
    # A shell's background job inherits an ignored SIGINT, so the script sets the handler.
    code = f"""
import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
import graft
nlp = graft.load()
try:
    graft.train({str(protocols / "train.conllu")!r}, stages="parse",
                settings={{"parse.epochs": 10000}}, progress=lambda *step: print(*step))
except KeyboardInterrupt:
    print("stopped", len(nlp("It works.").words))
    input()
"""
    with python(code, start_new_session=True) as script:
        assert script.stdout.readline().startswith("parse")
        java = java_of(script.pid)
        os.killpg(script.pid, signal.SIGINT)
        assert next(line for line in script.stdout if "stopped" in line) == "stopped 3\n"
        wait_until(lambda: java.cpu_percent(0.3) < 5)
        script.communicate("\n")


def test_a_long_job_shows_a_bar(protocols, capsys):
    graft.train(protocols / "train.conllu", stages="parse", progress=True)
    assert "parse: " in capsys.readouterr().err


def test_a_killed_java_is_an_error_and_then_starts_again(adapted, protocols):
    expected = adapted(TEXTS[0])
    java = java_of(os.getpid())

    def sentences():
        yield from expected
        java.kill()

    with pytest.raises(graft.JavaError, match="Java ended"):
        adapted.annotate(sentences())
    assert adapted(TEXTS[0]) == expected


def test_java_answers_only_its_own_python(nlp):
    nlp("It runs.")
    (own,) = [c.laddr for c in java_of(os.getpid()).net_connections() if c.status == "LISTEN"]
    assert own.ip.endswith("127.0.0.1")
    with socket.create_connection(("127.0.0.1", own.port), timeout=60) as stranger:
        stranger.sendall(bytes(32))
        assert stranger.recv(1) == b""
