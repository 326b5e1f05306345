"""What the conformance scripts share: tables, child processes, Xvfb and each vendor's setting."""
import contextlib
import json
import os
import re
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

Environment = Mapping[str, str]

HERE = Path(__file__).resolve().parent
MESA_VENDOR = Path("/usr/share/glvnd/egl_vendor.d/50_mesa.json")
# Mesa keeps each of these on one switch with an extension of extensions.txt.
MESA_ALIASES = {"GL_ANGLE_texture_compression_dxt3", "GL_ANGLE_texture_compression_dxt5",
                "GL_ATI_blend_equation_separate", "GL_EXT_compressed_ETC1_RGB8_sub_texture",
                "GL_EXT_map_buffer_range", "GL_NV_depth_clamp", "GL_S3_s3tc"}
SURFACELESS = "surfaceless_egl"


class Finished(NamedTuple):
    status: int | None  # None after a timeout
    output: str


def read_table(path: Path) -> list[list[str]]:
    lines = path.read_text().splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]


def run(command: Sequence[str | Path], env: Environment, seconds: float = 60,
        cwd: str | None = None) -> Finished:
    """Runs a command, and then ends whatever it left behind."""
    with subprocess.Popen(command, env=env, cwd=cwd, stdin=subprocess.DEVNULL,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                          errors="replace", start_new_session=True) as child:
        try:
            output = child.communicate(timeout=seconds)[0]
            return Finished(child.returncode, output)
        except subprocess.TimeoutExpired:
            return Finished(None, "")
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)


@contextlib.contextmanager
def xvfb() -> Iterator[str]:
    """Starts an X server on a free display and yields the display's name."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("terminated"))
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset",
               "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, env=mesa_environment(), stdout=subprocess.PIPE,
                          stderr=subprocess.DEVNULL, text=True) as server:
        try:
            number = server.stdout.readline().strip() if server.stdout else ""
            if not number:
                sys.exit("Xvfb did not start")
            yield ":" + number
        finally:
            server.terminate()


def wflinfo(env: Environment, platform: str = SURFACELESS, api: str = "gl") -> str:
    return run(["wflinfo", "--platform", platform, "--api", api, "--verbose"], env).output


def vendor_environment(egl_file: Path, glx_name: str) -> Environment:
    env = {key: value for key, value in os.environ.items()
           if not key.startswith(("MESA_", "PIGLIT_"))
           and key not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return {**env, "__EGL_VENDOR_LIBRARY_FILENAMES": str(egl_file),
            "__GLX_VENDOR_LIBRARY_NAME": glx_name}


def mesa_environment() -> Environment:
    return {**vendor_environment(MESA_VENDOR, "mesa"),
            "LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "llvmpipe"}


def restricted_environment() -> Environment:
    """llvmpipe as OpenGL 1.5, without the extensions outside extensions.txt that it can drop."""
    def without(extensions: set[str]) -> Environment:
        return {**mesa_environment(), "MESA_GL_VERSION_OVERRIDE": "1.5",
                "MESA_EXTENSION_OVERRIDE": " ".join("-" + name for name in sorted(extensions))}

    mesa = mesa_environment()
    offered = set(re.findall(r"\bGL_\w+", wflinfo(mesa) + wflinfo(mesa, api="gles1")))
    unwanted = offered - set((HERE / "extensions.txt").read_text().split()) - MESA_ALIASES
    permanent = re.findall(r"'(GL_\w+)' cannot be disabled", wflinfo(without(unwanted)))
    return without(unwanted - set(permanent))


def candela_environment(vendor: Path) -> Environment:
    """libGLX_candela.so.0 is looked for beside the library that the vendor file names."""
    vendor = vendor.resolve()
    try:
        library = vendor.parent / json.loads(vendor.read_text())["ICD"]["library_path"]
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"{vendor} is no EGL vendor file: {error}")
    search_path = filter(None, [str(library.parent), os.environ.get("LD_LIBRARY_PATH")])
    return {**vendor_environment(vendor, "candela"), "LD_LIBRARY_PATH": ":".join(search_path)}


def offers(renderer: str, env: Environment, platform: str) -> bool:
    """libglvnd falls back on another vendor silently, so ask who really draws."""
    if re.search(f"renderer string:.*{renderer}", wflinfo(env, platform)):
        return True
    print(f"wflinfo --platform {platform} --api gl: the renderer is not {renderer}")
    return False
