"""A Swift cluster on the loopback address, with no authentication and no memcached.

It has two proxies over the same disks. One codes with the original back ends, and the other with
the drop-ins, as everything else does.
"""

import http.client
import os
import socket
import subprocess
import sys
from array import array
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from swift.common.ring import RingData

ADDRESS = "127.0.0.1"
PATIENCE = 60  # seconds; the machine may be busy
SERVERS = {
    "account": "account",
    "container": "container",
    "object": "object",
    "original": "proxy",
    "dropin": "proxy",
}


@dataclass(frozen=True)
class Policy:
    index: int
    back_end: str
    k: int
    m: int

    @property
    def name(self) -> str:
        return self.back_end.replace("_", "-")


@dataclass
class Cluster:
    directory: Path
    dropins: Path
    ports: dict[str, int]
    processes: dict[str, subprocess.Popen[bytes]]

    def request(
        self,
        proxy: str,
        method: str,
        path: str,
        body: bytes | None = None,
        headers: dict[str, str] | None = None,
    ) -> tuple[int, bytes]:
        connection = http.client.HTTPConnection(ADDRESS, self.ports[proxy], timeout=PATIENCE)
        try:
            connection.request(method, f"/v1/account/{path}", body, headers or {})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def fragments(self, policy: Policy, disk: int) -> Path:
        """Where a disk keeps all that it has of a policy. Disk i holds the fragments of index i."""
        return self.directory / "disks" / f"disk{disk}" / f"objects-{policy.index}"

    def start(self, role: str, listener: socket.socket | None = None) -> subprocess.Popen[bytes]:
        environment = {"PYTHONDONTWRITEBYTECODE": "1", "EVENTLET_NO_GREENDNS": "yes"}
        environment["HOME"] = str(self.directory)
        if role != "original":
            environment["LD_LIBRARY_PATH"] = str(self.dropins)
        if "GF2N_DISABLE" in os.environ:
            environment["GF2N_DISABLE"] = os.environ["GF2N_DISABLE"]
        inherited = [listener.fileno()] if listener else []
        daemon = Path(__file__).with_name("daemon.py")
        with (self.directory / f"{role}.log").open("ab") as log:
            self.processes[role] = subprocess.Popen(
                [sys.executable, daemon, self.directory, role, *map(str, inherited)],
                env=environment,
                pass_fds=inherited,
                stdin=subprocess.DEVNULL,
                stdout=log if listener else subprocess.PIPE,
                stderr=log,
            )
        return self.processes[role]

    def reconstruct(self) -> set[Path]:
        """Makes one pass, and returns the back ends that it ran on."""
        process = self.start("reconstructor")
        output, _ = process.communicate(timeout=PATIENCE)
        if process.returncode != 0:
            raise RuntimeError("the reconstructor failed")
        return {Path(line) for line in output.decode().splitlines()}

    def stop(self) -> None:
        for process in self.processes.values():
            process.kill()
        for process in self.processes.values():
            process.wait()


def write_ring(path: Path, port: int, disks: int) -> None:
    """Each of its two partitions has replica i on disk i."""
    place = {"region": 1, "zone": 1, "weight": 1, "ip": ADDRESS, "port": port}
    place |= {"replication_ip": ADDRESS, "replication_port": port}
    devices = [{**place, "id": i, "device": f"disk{i}"} for i in range(disks)]
    RingData([array("H", [i, i]) for i in range(disks)], devices, 31).save(str(path))


def write_settings(cluster: Cluster, policies: list[Policy]) -> None:
    directory, ports = cluster.directory, cluster.ports
    (directory / "ports").write_text(" ".join(map(str, ports.values())))
    text = "[swift-hash]\nswift_hash_path_suffix = gf2n\n"
    text += "[storage-policy:0]\nname = plain\ndefault = yes\n"
    for name in ("account", "container", "object"):
        write_ring(directory / f"{name}.ring.gz", ports[name], 1)
    for p in policies:
        text += f"[storage-policy:{p.index}]\nname = {p.name}\npolicy_type = erasure_coding\n"
        text += f"ec_type = {p.back_end}\nec_num_data_fragments = {p.k}\n"
        text += f"ec_num_parity_fragments = {p.m}\n"
        write_ring(directory / f"object-{p.index}.ring.gz", ports["object"], p.k + p.m)
        for disk in range(p.k + p.m):
            cluster.fragments(p, disk).mkdir(parents=True)
    (directory / "swift.conf").write_text(text)

    def shared(port: int) -> str:
        timeouts = ("conn", "node", "recoverable_node", "container_update", "post_quorum")
        return (
            f"[DEFAULT]\nbind_ip = {ADDRESS}\nbind_port = {port}\nswift_dir = {directory}\n"
            f"devices = {directory}/disks\nrecon_cache_path = {directory}\nmount_check = false\n"
            "disable_fallocate = true\nfallocate_reserve = 0\naccount_autocreate = true\n"
        ) + "".join(f"{name}_timeout = {PATIENCE}\n" for name in timeouts)

    for role, kind in SERVERS.items():
        application = f"[pipeline:main]\npipeline = server\n[app:server]\nuse = egg:swift#{kind}\n"
        (directory / f"{role}.conf").write_text(shared(ports[role]) + application)
    reconstructor = shared(ports["object"]) + "[object-reconstructor]\n"
    (directory / "reconstructor.conf").write_text(reconstructor)


@contextmanager
def running_cluster(directory: Path, dropins: Path, policies: list[Policy]) -> Iterator[Cluster]:
    """The system picks the ports, and each listens before its server starts: nothing need poll."""
    cluster = Cluster(directory, dropins, {}, {})
    try:
        with ExitStack() as stack:
            listeners = {
                role: stack.enter_context(socket.create_server((ADDRESS, 0))) for role in SERVERS
            }
            cluster.ports = {role: s.getsockname()[1] for role, s in listeners.items()}
            write_settings(cluster, policies)
            for role, listener in listeners.items():
                cluster.start(role, listener)
        yield cluster
    finally:
        cluster.stop()
