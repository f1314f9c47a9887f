"""relay.py PORT SOURCE: carries one ENet client to a server on loopback, from that loopback address.

It loses nothing, but its ping rises. It prints its own port, and when it is terminated, how many
unsequenced packets each side numbered and how many of those it never sent.
"""

import heapq
import itertools
import select
import signal
import socket
import struct
import sys
import time
from typing import Iterator

# The size of each ENet command, by its number, and where those with data give its length.
SIZES = [0, 8, 48, 44, 8, 4, 6, 8, 24, 8, 12, 16, 24]
LENGTH_AT = {6: 4, 7: 6, 8: 6, 9: 6, 12: 6}
UNSEQUENCED = 9


def unsequenced_numbers(datagram: bytes) -> Iterator[int]:
    at = 4 if datagram[0] & 0x80 else 2
    while at < len(datagram):
        command = datagram[at] & 0x0F
        if command == UNSEQUENCED:
            yield struct.unpack_from("!H", datagram, at + 4)[0]
        data = struct.unpack_from("!H", datagram, at + LENGTH_AT[command])[0] if command in LENGTH_AT else 0
        at += SIZES[command] + data


def carry(port: int, source: str, numbers: dict[str, set[int]]) -> None:
    near, far = (socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(2))
    near.bind(("127.0.0.1", 0))
    far.bind((source, 0))
    print(f"relaying on port {near.getsockname()[1]}", flush=True)
    addresses = {far: ("127.0.0.1", port)}
    waiting: list[tuple[float, int, socket.socket, bytes]] = []
    count = itertools.count()
    end = time.monotonic() + 150
    while time.monotonic() < end:
        for side in select.select([near, far], [], [], 0.002)[0]:
            datagram, addresses[side] = side.recvfrom(4096)
            numbers["client" if side is near else "server"].update(unsequenced_numbers(datagram))
            delay = 0.15 if numbers["server"] else 0.02
            heapq.heappush(waiting, (time.monotonic() + delay, next(count), far if side is near else near, datagram))
        while waiting and waiting[0][0] <= time.monotonic():
            _, _, side, datagram = heapq.heappop(waiting)
            side.sendto(datagram, addresses[side])


def main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    numbers: dict[str, set[int]] = {"client": set(), "server": set()}
    try:
        carry(int(sys.argv[1]), sys.argv[2], numbers)
    finally:
        for name, seen in numbers.items():
            last = max(seen, default=0)
            print(f"the {name} dropped {last - len(seen)} of {last}")


main()
