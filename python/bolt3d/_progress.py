"""What `progress=True` shows."""

import sys

WIDTH = 30


def show(share: float) -> None:
    bar = "#" * int(share * WIDTH)
    end = "\n" if share == 1 else ""
    print(f"\r[{bar:<{WIDTH}}] {share:4.0%}", end=end, file=sys.stderr, flush=True)
