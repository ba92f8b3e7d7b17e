"""Hands a sweep's runs to a Dask cluster. `throng sweep --scheduler` carries this text, and starts it.

It prints "ready", reads one line of JSON with the order, and then prints a line for each thing that happens:
"result LINE", "failure RUN CAUSE", "warning TEXT" or "error TEXT". It ends when its input does.
"""

import sys

# With -c, Python would import from the user's present folder first.
# ruff: noqa: E402
sys.path = [folder for folder in sys.path if folder]

import json
import logging
import os
import queue
import shutil
import subprocess
import threading
import time
import warnings
import zlib
from collections import deque
from typing import Any

PATIENCE_S = 10  # with a scheduler that does not answer
RETRIES = 2  # of a run whose program ended with no result, as when its machine is being shut down


def run_on_worker(study: bytes, run: str, version: str, clients_program: str) -> tuple[str, str, str]:
    """Gives the worker's address, and either the run's result or else why this worker is of no use.

    Dask sends this function's code along, so the worker needs no Python package of ours.
    """
    from distributed import get_worker

    address = get_worker().address
    named = os.environ.get("THRONG_PROGRAM")
    program = shutil.which(named) if named else shutil.which("throng") or shutil.which(clients_program)
    if program is None:
        where = f"at {named}, its THRONG_PROGRAM" if named else "on its PATH, and no THRONG_PROGRAM"
        return address, "", f"has no throng {where}"
    try:
        answer = subprocess.run([program, "--version"], capture_output=True, text=True, errors="replace")
    except OSError as error:
        return address, "", f"cannot start {program}: {error.strerror}"
    if answer.returncode != 0:
        return address, "", f"cannot start {program}: {answer.stderr.strip()[-300:]}"
    if answer.stdout.strip() != version:
        return address, "", f"has {answer.stdout.strip()[:100]} at {program}, and this is {version}"

    job = run.encode() + b"\n" + zlib.decompress(study)
    done = subprocess.run([program, "work"], input=job, capture_output=True)
    if done.returncode != 0:
        how = f"signal {-done.returncode}" if done.returncode < 0 else f"status {done.returncode}"
        said = done.stderr.decode(errors="replace")[-300:]
        raise RuntimeError(f"throng ended with {how} on {address} {said}")
    return address, done.stdout.decode(errors="replace").rstrip("\n"), ""


def say(word: str, text: str) -> None:
    sys.stdout.buffer.write(f"{word} {text}".replace("\n", " ").encode(errors="replace") + b"\n")
    sys.stdout.buffer.flush()


class Sweep:
    """Keeps a few runs for each of the cluster's threads with the scheduler, and the rest here."""

    def __init__(self, client: Any, order: dict[str, Any]) -> None:
        self.client = client
        self.order = order
        # A task rather than scattered data, so that the scheduler makes it again if its worker is lost.
        self.study = client.submit(bytes, zlib.compress(order["study"].encode()), pure=False)
        self.waiting: deque[str] = deque(order["runs"])
        self.submitted: dict[Any, tuple[str, set[str]]] = {}  # its run, and the only workers allowed, if any
        self.ended: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self.unusable: set[str] = set()
        self.usable: dict[str, int] = {}  # how many threads each has
        self.is_idle = False

    def run(self) -> None:
        next_look = 0.0
        while self.waiting or self.submitted:
            if time.monotonic() >= next_look or not self.usable:
                self.look_at_workers()
                next_look = time.monotonic() + 1
            self.submit()
            try:
                self.collect(self.ended.get(timeout=0.5))
            except queue.Empty:
                pass

    def look_at_workers(self) -> None:
        workers = self.client.nthreads()
        self.usable = {address: count for address, count in workers.items() if address not in self.unusable}
        if workers and not self.usable:
            raise RuntimeError(f"no worker has {self.order['version']}")
        if not workers and not self.is_idle:
            say("warning", f"{self.order['scheduler']} has no workers; waiting for one")
        self.is_idle = not workers
        for future, (run, allowed) in list(self.submitted.items()):
            if allowed and allowed.isdisjoint(self.usable) and not future.done():
                del self.submitted[future]
                future.cancel()
                self.waiting.appendleft(run)

    def submit(self) -> None:
        while self.waiting and len(self.submitted) < 3 * sum(self.usable.values()):
            run = self.waiting.popleft()
            allowed = set(self.usable) if self.unusable else set()
            future = self.client.submit(
                run_on_worker,
                self.study,
                run,
                self.order["version"],
                self.order["program"],
                workers=sorted(allowed) or None,
                retries=RETRIES,
                pure=False,
            )
            self.submitted[future] = (run, allowed)
            future.add_done_callback(self.ended.put)

    def collect(self, future: Any) -> None:
        if future not in self.submitted:
            return
        if future.status in ("pending", "lost"):  # its worker was lost before the result was fetched
            future.add_done_callback(self.ended.put)
            time.sleep(0.05)
            return
        run, _ = self.submitted.pop(future)
        if future.cancelled():
            raise ConnectionError("it dropped the runs")
        if future.status == "error":
            say("failure", f"{run.split()[0]} {future.exception()!s}".strip() + ".")
            return
        address, result, complaint = future.result()
        if not complaint:
            say("result", result)
            return
        self.waiting.appendleft(run)
        self.usable.pop(address, None)
        if address not in self.unusable:
            self.unusable.add(address)
            say("warning", f"the worker {address} {complaint}; it gets no runs")


def end_with_input() -> None:
    while os.read(sys.stdin.fileno(), 4096):
        pass
    os._exit(0)


def main() -> None:
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    try:
        import dask
        from distributed import Client
    except ImportError:
        return
    print("ready", flush=True)
    order = json.loads(sys.stdin.buffer.readline())
    threading.Thread(target=end_with_input, daemon=True).start()
    dask.config.set({"distributed.comm.timeouts.connect": f"{PATIENCE_S}s"})
    try:
        client = Client(order["scheduler"], timeout=PATIENCE_S)  # type: ignore[no-untyped-call]
    except Exception as error:
        say("error", f"no Dask scheduler answers there: {error}")
        return
    try:
        Sweep(client, order).run()
    except OSError as error:
        say("error", f"the scheduler was lost: {error}")
    except Exception as error:
        say("error", str(error) or type(error).__name__)


if __name__ == "__main__":
    main()
