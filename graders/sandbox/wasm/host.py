"""A process that runs one guest after another, and can be killed at any time.

The main thread follows the grader's orders while another thread runs the guest. The process exits
when its standard input closes, however the grader dies.
"""

import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, Queue

from graders.sandbox.wasm import protocol
from graders.sandbox.wasm.image import Image
from graders.sandbox.wasm.machine import THREAD_STACK, Machine

SERVE = "from graders.sandbox.wasm.inside import serve; serve()"
EXIT_TIMEOUT = 2.0  # seconds to wait for a dismissed guest to exit
LONGEST_SLEEP = 1e6  # seconds; beyond any time limit, and within what each system can wait


class DismissedError(Exception):
    pass


class Guest:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.inbox: Queue[bytes] = Queue()
        self.outbox: Queue[bytes] = Queue(maxsize=4)  # bounded, so that a flood blocks the guest
        self.calibrated, self.alarm = threading.Event(), threading.Event()
        self.ready = self.reading = self.dismissed = self.gone = self.last = False
        self.wakes_at = self.cpu_at_start = 0.0
        self.lock = threading.Lock()  # keeps the guest's memory from being freed during a write
        self.thread = threading.Thread(target=self.run, daemon=True)
        self.thread.start()
        self.calibrated.wait()
        self.cpu_at_start = time.process_time()

    def run(self) -> None:
        try:
            self.machine.start(self.answer)
            self.memory = self.machine.memory.data_ptr(self.machine.store)
            with suppress(Exception):  # a trap, an exit or its dismissal
                self.machine.run(SERVE)
            with self.lock:
                self.gone = True
                self.machine.store.close()
        finally:
            self.calibrated.set()
            self.outbox.put(b"")

    def answer(self, message: bytes) -> bytes:
        """Handle an untrusted message from the guest. Any exception here ends the guest."""
        kind, data, reply = message[:1], message[1:], b""
        if self.dismissed:
            raise DismissedError
        if kind == protocol.READY:
            self.ready = True
            self.calibrated.set()
        elif kind == protocol.WRITE and data:
            self.outbox.put(data)
        elif kind == protocol.READ:
            self.reading = True
            reply = self.inbox.get()
            self.reading = False
        elif kind == protocol.SLEEP:
            seconds = min(LONGEST_SLEEP, protocol.SECONDS.unpack(data)[0])
            self.wakes_at = time.monotonic() + seconds
            self.alarm.wait(seconds)
        elif kind == protocol.CLOCK:
            reply = protocol.SECONDS.pack(time.process_time() - self.cpu_at_start)
        return reply

    def report(self, seconds: float) -> bytes:
        data = None
        with suppress(Empty):
            data = self.outbox.get(timeout=seconds)
        if data == b"":
            self.outbox.put(data)  # put back the end marker, for later reads
        asleep = (self.reading and self.inbox.empty()) or time.monotonic() < self.wakes_at
        used = time.process_time() - self.cpu_at_start
        return protocol.REPORT.pack(used, asleep, data is None, len(data or b"")) + (data or b"")

    def interrupt(self, bits: list[list[int]]) -> None:
        with self.lock:
            for address, bit in [] if self.gone else bits:
                self.memory[address] |= bit
        self.alarm.set()

    def give_way(self) -> None:
        thread = self.thread.native_id
        assert thread
        if sys.platform == "win32":
            from ctypes import windll

            handle = windll.kernel32.OpenThread(0x20, False, thread)  # to set its properties
            windll.kernel32.SetThreadPriority(handle, -2)  # the lowest
            windll.kernel32.CloseHandle(handle)
        elif sys.platform == "linux":
            os.setpriority(os.PRIO_PROCESS, thread, 19)
        else:
            self.last = True  # nice() affects the whole process and cannot be undone
            os.nice(19)

    def dismiss(self) -> bool:
        """Tell the guest to exit, and return whether it did. A guest that is computing does not."""
        self.dismissed = True
        self.inbox.put(b"")
        self.alarm.set()
        with suppress(Empty):
            while self.outbox.get(timeout=EXIT_TIMEOUT):
                pass
            return True
        return False


def main(code: str, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C must not look like a learner's crash
    threading.stack_size(THREAD_STACK)
    try:
        image = Image(Path(code), Path(folder))
        machine = Machine(image, image.memory)
        time_up = json.loads(image.time_up.read_text(encoding="ascii"))
        while (guest := Guest(machine)).ready:
            say(protocol.READY)
            follow_orders(guest, time_up)
            if guest.last or not guest.dismiss():
                break
    finally:
        os._exit(0)  # without waiting for the guest


def follow_orders(guest: Guest, time_up: list[list[int]]) -> None:
    while True:
        order, length = protocol.ORDER.unpack(sys.stdin.buffer.read(protocol.ORDER.size))
        data = sys.stdin.buffer.read(length)
        match order:
            case protocol.SEND:
                guest.inbox.put(data)
            case protocol.RECEIVE:
                say(guest.report(*protocol.SECONDS.unpack(data)))
            case protocol.GIVE_WAY:
                with suppress(OSError):
                    guest.give_way()
            case protocol.INTERRUPT:
                guest.interrupt(time_up)
            case protocol.RENEW:
                return


def say(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
