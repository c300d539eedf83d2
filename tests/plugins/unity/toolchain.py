"""Compiles the Unity package as its asmdefs say, and runs the test driver on Mono."""

import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent
REPOSITORY = HERE.parents[2]
PACKAGE = REPOSITORY / "engine_plugins" / "unity"
TOWN_FLOW = PACKAGE / "Samples~" / "Town" / "fetch_water.yaml"
TOOLS = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "townsfolk", "csharp")
IS_INSTALLED = (TOOLS / ".complete").exists()
MONO = [TOOLS / "bin" / "mono", "--debug"]
SIDECAR = [sys.executable, "-P", "-m", "sidecar"]


def compile_csharp(out, sources, references=(), options=()):
    """C# 9 against .NET Standard 2.1, as in Unity, with warnings as errors."""
    dotnet = TOOLS / "lib" / "dotnet"
    standard = next(dotnet.glob("packs/NETStandard.Library.Ref/2.1.*/ref/*/netstandard.dll"))
    command = [
        dotnet / "dotnet",
        next(dotnet.glob("sdk/*/Roslyn/bincore/csc.dll")),
        *("-nologo", "-noconfig", "-nostdlib", "-langversion:9", "-warnaserror", "-optimize", "-debug:portable"),
        f"-target:{'exe' if out.suffix == '.exe' else 'library'}",
        f"-out:{out}",
        *(f"-reference:{reference}" for reference in (standard, *references)),
        *options,
        *sources,
    ]
    environment = os.environ | {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1", "DOTNET_TieredPGO": "0"}
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return out


def compile_asmdef(folder, built, defines=()):
    """An assembly of the package. It sees only what its asmdef names, from among those in the folder `built`."""
    asmdef = json.loads(next((PACKAGE / folder).glob("*.asmdef")).read_text("utf-8"))
    names = asmdef.get("references", [])
    if not asmdef.get("noEngineReferences"):
        names += ["UnityEngine", "UnityEditor"] if "UNITY_EDITOR" in defines else ["UnityEngine"]
    return compile_csharp(
        built / f"{asmdef['name']}.dll",
        sorted((PACKAGE / folder).rglob("*.cs")),
        [built / f"{name}.dll" for name in names],
        [f"-define:{name}" for name in defines],
    )


def build_driver(built):
    core = compile_asmdef("Core", built)
    return compile_csharp(built / "Townsfolk.Tests.exe", sorted(HERE.glob("driver/*.cs")), [core])


def drive(driver, check, **given):
    """Runs one check of the driver, such as `Recovery.Killed`, and returns what it printed."""
    done = subprocess.run(
        [*driver, check, json.dumps(given, default=str)], capture_output=True, encoding="utf-8", timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def measurer(folder):
    """For benchmarks: a function that runs a check on the sample game, and returns the JSON that it printed."""
    driver = [MONO[0], build_driver(folder)]
    return lambda check, **given: json.loads(drive(driver, check, command=SIDECAR, saves=folder / "saves", **given))
