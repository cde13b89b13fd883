"""A pytest plugin that leaves out each test at the moment it would start a process: pytest -p tests.rigs.quick

Browsers, emulators and real servers are all processes, so there is no list of quick tests to keep up.
"""

import signal
import sys
import threading

import pytest

REASON = "it starts a process"
STARTS = {"subprocess.Popen", "os.fork", "os.forkpty", "os.posix_spawn", "os.exec", "os.system"}  # audit events

_is_testing = False


def leave_out(*_):
    pytest.skip(REASON)


def _guard(event, _):
    if _is_testing and event in STARTS:
        if threading.current_thread() is threading.main_thread():
            leave_out()
        signal.pthread_kill(threading.main_thread().ident, signal.SIGUSR1)
        raise SystemExit(REASON)  # which ends only this thread


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", f"ignore:(?s).*{REASON}")
    signal.signal(signal.SIGUSR1, leave_out)
    sys.addaudithook(_guard)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol():
    global _is_testing
    _is_testing = True
    try:
        return (yield)
    finally:
        _is_testing = False


def pytest_runtest_setup(item):
    # Playwright starts its driver inside an event loop, which an exception would leave running.
    if "browser" in item.fixturenames:
        leave_out()


@pytest.hookimpl(tryfirst=True)
def pytest_report_teststatus(report):
    return ("left out", "", "") if report.skipped and REASON in str(report.longrepr) else None
