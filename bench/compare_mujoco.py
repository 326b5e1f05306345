#!/usr/bin/env python3
"""Times MuJoCo's renderer on Candela beside llvmpipe, in one run, and compares the pictures."""
import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import results
from results import Result

BACKENDS = "egl", "osmesa"
LEAST_PSNR = 30


def frames_ms(command: list[str], backend: str, renderer: str, folder: Path) -> dict[str, float]:
    """Leaves the pictures in a subfolder named RENDERER-BACKEND."""
    pictures = folder / f"{renderer}-{backend}"
    pictures.mkdir(parents=True, exist_ok=True)
    script = Path(__file__).with_name("mujoco_frames.py")
    lines = subprocess.check_output([*command, str(script), str(pictures)], text=True,
                                    env=os.environ | {"MUJOCO_GL": backend}).splitlines()
    if not lines or not all(renderer in line for line in lines):
        sys.exit(f"expected {renderer} through {backend}, got: {lines}")
    return {name: float(ms) for name, ms, *_ in map(str.split, lines)}


def compare(python: str, candela: Path, folder: Path) -> list[Result]:
    peers = [frames_ms([python], backend, "llvmpipe", folder) for backend in BACKENDS]
    return [Result("mujoco", f"{name} {backend}", min(peer[name] for peer in peers), ms,
                   results.psnr(folder / f"Candela-{backend}" / f"{name}.ppm",
                                folder / "llvmpipe-egl" / f"{name}.ppm"), LEAST_PSNR)
            for backend in BACKENDS
            for name, ms in frames_ms([str(candela), "run", python], backend, "Candela",
                                      folder).items()]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", help="a Python that has the packages mujoco and PyOpenGL")
    results.add_arguments(parser)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measured = compare(args.python, args.prefix / "bin/candela", args.keep or Path(scratch))
    print(results.HEADING, *measured, sep="\n")
    return results.conclude(measured, args)


if __name__ == "__main__":
    sys.exit(main())
