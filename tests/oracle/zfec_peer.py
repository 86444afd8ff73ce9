"""Fills in absent shards with zfec. program.c describes the arguments."""

import sys
from pathlib import Path

import zfec

path = Path(sys.argv[1])
k, m, *absent = map(int, sys.argv[2:])
stored = path.read_bytes()
size = len(stored) // (k + m)
kept = [i for i in range(k + m) if i not in absent][:k]
data = zfec.Decoder(k, k + m).decode([stored[i * size : (i + 1) * size] for i in kept], kept)
path.write_bytes(b"".join(zfec.Encoder(k, k + m).encode(data)))
