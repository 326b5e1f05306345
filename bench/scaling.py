#!/usr/bin/env python3
"""Times scenes on one thread and on two, and measures the share of each that only one can run.

That share is the part of a one-thread profile that lies outside the work which the pool can hand
out: the program's own code, the OpenGL front, recording and scheduling. It needs perf.
"""
import argparse
import os
import subprocess
import tempfile
from pathlib import Path

# Geometry jobs, tiles, and bands of an upload or read-back all run under one of these.
SHARED_TASKS = ("cdl_queue_help", "cdl_pass_share_out")
# Only what happens under this function is timed.
FRAME = "best_frame_ms"
CORES = (16, 64)


def run(args: argparse.Namespace, scene: str, threads: int, wrapper: list[str]) -> float:
    """Returns milliseconds a frame."""
    command = [*wrapper, args.build / "bench/time_scene", args.build / "lib/candela/libOSMesa.so.8",
               scene, "1", args.seconds, os.devnull]
    environment = os.environ | {"CANDELA_THREADS": str(threads)}
    return float(subprocess.check_output(command, env=environment, text=True).split()[0])


def serial_share(args: argparse.Namespace, scene: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        data = f"{folder}/perf.data"
        run(args, scene, 1, ["perf", "record", "--quiet", "--freq=999", "--mmap-pages=64M",
                             "--call-graph=dwarf,65528", f"--output={data}"])
        report = subprocess.check_output(
            ["perf", "script", f"--input={data}", "--fields=ip,sym", "--no-inline"], text=True)
    stacks = [stack for stack in report.split("\n\n") if FRAME in stack]
    serial = [stack for stack in stacks if not any(task in stack for task in SHARED_TASKS)]
    return len(serial) / len(stacks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="+")
    parser.add_argument("--build", type=Path, default=Path("build"), help="with the benchmark on")
    parser.add_argument("--seconds", default="1.5", help="time given to each run")
    args = parser.parse_args()
    print(f"{'':12}{'1 thread':>12}{'2 threads':>12}{'serial':>9}"
          + "".join(f"{f'{cores} cores':>10}" for cores in CORES))
    for scene in args.scenes:
        one, two = (run(args, scene, threads, []) for threads in (1, 2))
        share = serial_share(args, scene)
        amdahl = "".join(f"{1 / (share + (1 - share) / cores):9.1f}x" for cores in CORES)
        print(f"{scene:12}{one:9.2f} ms{one / two:11.2f}x{share:9.1%}{amdahl}", flush=True)


if __name__ == "__main__":
    main()
