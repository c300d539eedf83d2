"""Runs the C# client as a Windows program under Wine, where it launches a Windows bundle by CreateProcessW.

It needs micromamba, for Windows' .NET runtime, and a prefix made by build/get-wine, in WINEPREFIX.
"""

import json
import os
import subprocess
import tempfile
from pathlib import Path

import click

from tests.plugins.unity import toolchain

RUNTIME = {
    "framework": {"name": "Microsoft.NETCore.App", "version": "8.0.0"},
    "configProperties": {"System.Globalization.Invariant": True},
}


def on_windows(path):
    return "Z:" + str(path.absolute()).replace("/", "\\")


@click.command()
@click.argument("bundle", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(bundle):
    """BUNDLE is the sample game, bundled with `--platform windows`."""
    os.environ.update(WINEDEBUG="-all", WINEDLLOVERRIDES="ucrtbase=n,b;wbemprox=d", LC_ALL="C.UTF-8")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install = "micromamba create --yes --quiet --platform win-64 --no-deps --channel conda-forge dotnet-runtime=8"
        subprocess.run([*install.split(), "--prefix", folder / "runtime"], check=True, capture_output=True)
        program = toolchain.build_driver(folder)
        program.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": RUNTIME}))
        driver = ["wine", folder / "runtime/dotnet/dotnet.exe", on_windows(program)]

        arguments = ["a b", "", "茶 🍵", "C:\\saves\\", 'say "hi\\"']
        python = on_windows(bundle / json.loads((bundle / "bundle.json").read_text("utf-8"))["command"][0])
        script = "import json, sys; print(json.dumps(sys.argv[1:])); sys.exit(7)"
        seen = toolchain.drive(driver, "Lifetime.Arguments", command=[python, "-I", "-B", "-c", script, *arguments])
        assert json.loads(seen) == arguments, seen
        print("Passed: quoting, output and exit code")
        saves = on_windows(folder / "my 存档")
        toolchain.drive(driver, "Lifetime.WithoutExceptions", bundle=on_windows(bundle), saves=saves)
        print("Passed: talk, a tool call, save, recovery from a kill, load and shutdown")
        toolchain.drive(driver, "Town.WithoutExceptions", bundle=on_windows(bundle), saves=saves)
        print("Passed: a skill in its worker, a flow across a save, a body's walk, and recovery from a kill")


if __name__ == "__main__":
    main()
