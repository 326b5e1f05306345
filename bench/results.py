"""What the comparisons measure, and the file in which they hand it to the chart."""
import argparse
import json
import math
import statistics
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass(frozen=True)
class Result:
    suite: str
    name: str
    peer_ms: float
    candela_ms: float
    psnr: float
    least_psnr: float

    @property
    def speedup(self) -> float:
        return self.peer_ms / self.candela_ms

    def __str__(self) -> str:
        return (f"{self.name:28}{self.peer_ms:10.3f}{self.candela_ms:10.3f}"
                f"{self.speedup:9.2f}x{self.psnr:7.1f} dB")


HEADING = f"{'ms a frame':28}{'llvmpipe':>10}{'Candela':>10}{'speed-up':>10}{'likeness':>10}"


def psnr(first: Path, second: Path) -> float:
    """The likeness of two PPM files of one size, in dB; 100 if they are equal."""
    a, b = first.read_bytes(), second.read_bytes()
    step = 1 << 20  # math.dist would take gigabytes for a whole 4K picture
    distance = math.hypot(*(math.dist(a[i:i + step], b[i:i + step])
                            for i in range(0, len(a), step)))
    return 20 * math.log10(255 / max(distance / math.sqrt(len(a)), 255e-5))


def mean_speedup(results: list[Result]) -> float:
    return statistics.geometric_mean(result.speedup for result in results)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--prefix", type=Path, default=Path("build"),
                        help="Candela's installation or build tree (default: build)")
    parser.add_argument("--mean", type=float, default=0,
                        help="fail below this geometric mean speed-up")
    parser.add_argument("--worst", type=float, default=0,
                        help="fail below this speed-up on any scene")
    parser.add_argument("--keep", type=Path, help="a folder for the pictures")
    parser.add_argument("--save", type=Path, help="a JSON file for the results")


def conclude(results: list[Result], args: argparse.Namespace) -> int:
    """Prints the summary, saves the results if asked, and returns the exit status."""
    if args.save:
        args.save.write_text(json.dumps([asdict(result) for result in results], indent=1))
    for suite in dict.fromkeys(result.suite for result in results):
        members = [result for result in results if result.suite == suite]
        print(f"{suite}: mean {mean_speedup(members):.2f}x")
    worst = min(results, key=lambda result: result.speedup)
    unlike = [result.name for result in results if result.psnr < result.least_psnr]
    print(f"worst {worst.speedup:.2f}x ({worst.name}), "
          f"pictures unlike: {', '.join(unlike) or 'none'}")
    return int(mean_speedup(results) < args.mean or worst.speedup < args.worst or bool(unlike))


def load(path: Path) -> list[Result]:
    return [Result(**fields) for fields in json.loads(path.read_text())]
