"""Runs one of Swift's daemons, wholly inside a cluster's directory.

Usage: daemon.py DIRECTORY ROLE [SOCKET]

A server takes over the listening socket that it inherits. The reconstructor makes one pass.
"""

import ctypes
import logging
import signal
import socket
import sys
from pathlib import Path
from typing import Any

PR_SET_PDEATHSIG = 1


def keep_to(ports: set[int]) -> None:
    """Stops the process from reaching any address but the cluster's own, whatever its settings."""
    bound: list[socket.socket] = []  # eventlet wakes its threads by connecting to itself

    def check(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.bind":
            bound.append(arguments[0])
        elif event in ("socket.connect", "socket.sendto"):
            own = [s.getsockname() for s in bound if s.fileno() >= 0]
            if arguments[1] not in [*own, *(("127.0.0.1", port) for port in ports)]:
                raise PermissionError(f"{arguments[1]} is outside the cluster")

    sys.addaudithook(check)


def coding_libraries(pid: int | str) -> set[Path]:
    """The back ends that a process has loaded."""
    lines = Path(f"/proc/{pid}/maps").read_text().splitlines()
    paths = {Path(line[line.index("/") :]) for line in lines if "/" in line}
    return {path for path in paths if path.name.startswith(("libisal.", "liberasurecode_rs_vand."))}


def main() -> None:
    directory, role = Path(sys.argv[1]), sys.argv[2]
    ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)  # in case the cluster is killed
    keep_to({int(port) for port in (directory / "ports").read_text().split()})

    # Swift reads its settings as it is imported, and has none that turns syslog off.
    from swift.common import utils

    utils.set_swift_dir(str(directory))
    utils.ThreadSafeSysLogHandler = lambda **_: logging.StreamHandler()

    from swift.common import wsgi

    utils.eventlet_monkey_patch()
    settings = str(directory / f"{role}.conf")
    if role == "reconstructor":
        from swift.obj.reconstructor import ObjectReconstructor

        ObjectReconstructor(utils.readconf(settings, "object-reconstructor")).run_once()
        print(*coding_libraries("self"), sep="\n")
    else:
        conf = wsgi.appconfig(settings, name="server")
        wsgi.run_server(conf, utils.get_logger(conf), socket.socket(fileno=int(sys.argv[3])))


if __name__ == "__main__":
    main()
