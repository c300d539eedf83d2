"""Each call of the C# client on Mono, at the usual size and at ten times it, with the scripted engine."""

import tempfile
from pathlib import Path

from tests.plugins.unity import toolchain


def main():
    with tempfile.TemporaryDirectory() as folder:
        measure = toolchain.measurer(Path(folder))
        usual, large = (measure("Calls.Timed", scale=scale) for scale in (1, 10))
    print(f"{'Median ms':16}{'game thread':>12}{'at 10x':>9}{'answer':>9}{'at 10x':>9}")
    for name, (own, whole) in usual.items():
        print(f"{name:16}{own:12.3f}{large[name][0]:9.3f}{whole:9.2f}{large[name][1]:9.2f}")


if __name__ == "__main__":
    main()
