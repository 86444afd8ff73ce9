"""Runs OpenStack Swift on the drop-ins, beside the original back ends.

Usage: run.py DROPIN_DIRECTORY WORK_DIRECTORY

Swift needs extended attributes in the work directory. All that is made there is removed.
"""

import random
import shutil
import signal
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from cluster import Cluster, Policy, running_cluster
from daemon import coding_libraries
from swift.obj.diskfile import read_metadata

POLICIES = [
    Policy(1, "liberasurecode_rs_vand", 10, 4),
    Policy(2, "isa_l_rs_cauchy", 6, 3),
    Policy(3, "isa_l_rs_vand", 4, 2),
]
PROXIES = ("original", "dropin")

# Two whole segments and a ragged one; and an object that is shorter than any vector.
CONTENTS = {"long": random.Random(0).randbytes((2 << 20) + 12345), "short": b"gf2n"}

Fragments = dict[tuple[str, int], bytes]


def expect(condition: bool, failure: str) -> None:
    if not condition:
        raise RuntimeError(failure)


def read_fragments(cluster: Cluster, policy: Policy) -> Fragments:
    """By the object's name and the disk."""
    return {
        (read_metadata(str(path))["name"].rpartition("/")[2], disk): path.read_bytes()
        for disk in range(policy.k + policy.m)
        for path in cluster.fragments(policy, disk).glob("*/*/*/*#d.data")
    }


def store(cluster: Cluster, policy: Policy) -> Fragments:
    headers = {"X-Storage-Policy": policy.name}
    expect(cluster.request("dropin", "PUT", policy.name, b"", headers)[0] == 201, "no container")
    for name, content in CONTENTS.items():
        for proxy in PROXIES:
            status, _ = cluster.request(proxy, "PUT", f"{policy.name}/{name}-{proxy}", content)
            expect(status == 201, f"{proxy}: storing gave {status}")
    fragments = read_fragments(cluster, policy)
    for name in CONTENTS:
        for disk in range(policy.k + policy.m):
            same = fragments[f"{name}-original", disk] == fragments[f"{name}-dropin", disk]
            expect(same, f"fragment {disk} of the {name} object differs from the original's")
    return fragments


def delete_fragments(cluster: Cluster, policy: Policy, disks: list[int]) -> None:
    for disk in disks:
        shutil.rmtree(cluster.fragments(policy, disk))


def read_back(cluster: Cluster, policy: Policy) -> None:
    for name, content in CONTENTS.items():
        for writer in PROXIES:
            for reader in PROXIES:
                answer = cluster.request(reader, "GET", f"{policy.name}/{name}-{writer}")
                expect(answer == (200, content), f"{reader} misread what {writer} wrote")


def expect_loaded(who: str, libraries: set[Path], dropins: Path) -> None:
    are_ours = [path.parent == dropins for path in libraries]
    expect(are_ours == [who != "original"] * 2, f"{who} loaded {sorted(map(str, libraries))}")


def exercise(cluster: Cluster) -> None:
    stored = {}
    for p in POLICIES:
        stored[p] = store(cluster, p)
        print(f"{p.back_end} {p.k}+{p.m}: the drop-in wrote the same fragments as the original")
        # A disk is refilled by its neighbours. The first parity is often a mere XOR, so it goes.
        lost = [*range(0, 2 * (p.m - 1), 2), p.k]
        delete_fragments(cluster, p, lost)
        read_back(cluster, p)
        print(f"  without fragments {lost}, each read what both wrote")
    for proxy in PROXIES:
        expect_loaded(proxy, coding_libraries(cluster.processes[proxy].pid), cluster.dropins)

    expect_loaded("reconstructor", cluster.reconstruct(), cluster.dropins)
    for p in POLICIES:
        expect(read_fragments(cluster, p) == stored[p], f"{p.back_end}: not as it was stored")
    print("The reconstructor, on the drop-ins, put back every fragment byte for byte")

    # The control: the reads above did depend on these files.
    for p in POLICIES:
        delete_fragments(cluster, p, list(range(p.m + 1)))
        status, _ = cluster.request("dropin", "GET", f"{p.name}/long-dropin")
        expect(status >= 400, f"{p.back_end}: too few fragments gave {status}")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    dropins, work = (Path(argument).resolve() for argument in sys.argv[1:])
    print(f"Swift {version('swift')} with PyECLib {version('pyeclib')}, on the loopback address")
    with tempfile.TemporaryDirectory(prefix="swift-", dir=work) as directory:
        try:
            with running_cluster(Path(directory), dropins, POLICIES) as cluster:
                exercise(cluster)
        except Exception:
            for log in sorted(Path(directory).glob("*.log")):
                end = log.read_text(errors="replace").splitlines()[-15:]
                print(f"The end of {log.name}:", *end, sep="\n  ", file=sys.stderr)
            raise
    print("Swift works on the drop-ins, and has been stopped")


if __name__ == "__main__":
    main()
