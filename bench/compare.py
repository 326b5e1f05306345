#!/usr/bin/env python3
"""Times Candela beside Mesa llvmpipe on the same scenes, in one run, and compares the pictures.

A scene's peer is the quickest llvmpipe for it: the system's, through EGL and OSMesa, and with
--mesa another build's, with 256- and 512-bit vectors.
"""
import argparse
import math
import os
import subprocess
import sys
import tempfile
import time
from ctypes.util import find_library
from dataclasses import dataclass, field
from pathlib import Path

import results
from results import Result

MESA_VENDOR = "share/glvnd/egl_vendor.d/50_mesa.json"


@dataclass(frozen=True)
class Renderer:
    name: str
    library: str  # "egl", or an OSMesa library
    environment: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Scene:
    name: str
    suite: str
    least_psnr: int


def through_egl(name: str, vendor: Path, **environment: str) -> Renderer:
    return Renderer(name, "egl", {"__EGL_VENDOR_LIBRARY_FILENAMES": str(vendor), **environment})


def find_peers(mesa: Path | None) -> list[Renderer]:
    peers = [through_egl("llvmpipe-egl", Path("/usr") / MESA_VENDOR)]
    if osmesa := find_library("OSMesa"):
        peers.append(Renderer("llvmpipe-osmesa", osmesa))
    if mesa:
        peers += [through_egl(f"llvmpipe-{bits}", mesa / MESA_VENDOR,
                              LD_LIBRARY_PATH=str(mesa / "lib"), LP_NATIVE_VECTOR_WIDTH=bits)
                  for bits in ("256", "512")]
    return peers


def find_candela(prefix: Path, egl: bool) -> Renderer:
    if egl:
        return through_egl("Candela", prefix / "share/candela/egl_vendor.json")
    return Renderer("Candela", str(prefix / "lib/candela/libOSMesa.so.8"))


def choose_scenes(program: Path, names: list[str]) -> list[Scene]:
    rows = map(str.split, subprocess.check_output([program], text=True).splitlines())
    scenes = [Scene(name, suite, int(least_psnr)) for name, suite, least_psnr in rows]
    known = dict.fromkeys([scene.suite for scene in scenes] + [scene.name for scene in scenes])
    if unknown := [name for name in names if name not in known]:
        sys.exit(f"there is no scene or suite {unknown[0]}, only: {' '.join(known)}")
    return [scene for scene in scenes if not names or scene.name in names or scene.suite in names]


def frame_ms(args: argparse.Namespace, renderer: Renderer, scene: Scene, picture: Path) -> float:
    """Infinite if the renderer fails."""
    command = [args.program, renderer.library, scene.name, args.seed,
               "0" if args.cold else args.seconds, picture]
    start = time.perf_counter()
    done = subprocess.run(command, env=os.environ | renderer.environment, capture_output=True,
                          text=True, check=False)
    elapsed_ms = (time.perf_counter() - start) * 1e3
    if done.returncode:
        print(f"{renderer.name} failed on {scene.name} ({done.returncode}): {done.stderr.strip()}")
        return math.inf
    if renderer.name.partition("-")[0] not in done.stdout:
        sys.exit(f"{renderer.name} was answered by another renderer: {done.stdout.strip()}")
    return elapsed_ms if args.cold else float(done.stdout.split()[0])


def compare(args: argparse.Namespace, renderers: list[Renderer], scene: Scene,
            folder: Path) -> Result:
    """The first renderer is Candela. They take turns, so that a busy spell hits them all."""
    pictures = [folder / f"{scene.name}-{renderer.name}.ppm" for renderer in renderers]
    rounds = [[frame_ms(args, renderer, scene, picture)
               for renderer, picture in zip(renderers, pictures)] for _ in range(args.rounds)]
    ours, *theirs = (min(times[i] for times in rounds) for i in range(len(renderers)))
    if math.inf in (ours, min(theirs)):
        sys.exit(f"{scene.name} did not run on both Candela and llvmpipe")
    likeness = max(results.psnr(pictures[0], picture)
                   for picture, ms in zip(pictures[1:], theirs) if ms < math.inf)
    return Result("cold" if args.cold else scene.suite, scene.name, min(theirs), ours, likeness,
                  scene.least_psnr)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="scenes, or the suites classic and wide")
    results.add_arguments(parser)
    parser.add_argument("--program", type=Path, default=Path("build/bench/time_scene"),
                        help="as built with -DCANDELA_BENCH=ON (default: %(default)s)")
    parser.add_argument("--egl", action="store_true", help="use Candela's EGL, not its OSMesa")
    parser.add_argument("--cold", action="store_true",
                        help="time a whole process that draws one frame")
    parser.add_argument("--mesa", type=Path, help="the prefix of another Mesa")
    parser.add_argument("--seed", default="1", help="varies the scenes")
    parser.add_argument("--seconds", default="0.4", help="the time given to each run")
    parser.add_argument("--rounds", type=int, default=2, help="runs of each scene")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    renderers = [find_candela(args.prefix.resolve(), args.egl), *find_peers(args.mesa)]
    scenes = choose_scenes(args.program, args.names)
    measured = []
    print(results.HEADING)
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for scene in scenes:
            measured.append(compare(args, renderers, scene, folder))
            print(measured[-1], flush=True)
    return results.conclude(measured, args)


if __name__ == "__main__":
    sys.exit(main())
