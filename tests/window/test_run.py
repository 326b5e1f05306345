#!/usr/bin/env python3
"""Tests `candela run` from an installation that has been moved. Takes the build folder."""
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

BUILD = Path(sys.argv.pop(1))

# The names that PyOpenGL and programs linked against Mesa ask for.
THROUGH_OSMESA = """
import ctypes as c, sys
gl = c.CDLL(sys.argv[1])
gl.OSMesaCreateContext.restype, gl.glGetString.restype = c.c_void_p, c.c_char_p
pixel = c.create_string_buffer(4)
gl.OSMesaMakeCurrent(c.c_void_p(gl.OSMesaCreateContext(0x1908, None)), pixel, 0x1401, 1, 1)
print(gl.glGetString(0x1F01))
"""
THROUGH_EGL = """
import ctypes as c
egl = c.CDLL("libEGL.so.1")
egl.eglGetDisplay.restype, egl.eglQueryString.restype = c.c_void_p, c.c_char_p
display = c.c_void_p(egl.eglGetDisplay(None))
egl.eglInitialize(display, None, None)
print(egl.eglQueryString(display, 0x3053))
"""


class Run(unittest.TestCase):
    prefix: Path

    @classmethod
    def setUpClass(cls) -> None:
        scratch = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, scratch)
        subprocess.run(["cmake", "--install", BUILD, "--prefix", scratch / "first"],
                       check=True, stdout=subprocess.DEVNULL)
        cls.prefix = (scratch / "first").rename(scratch / "déplacé here")

    def candela(self, *words: str, **env: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.prefix / "bin/candela", "run", *words], text=True,
                              capture_output=True, env={"PATH": os.environ["PATH"], **env})

    def test_passes_arguments_and_status_through(self) -> None:
        done = self.candela("sh", "-c", 'printf "[%s]" "$@"; exit 7', "sh", "--help", "", "a b")
        self.assertEqual((done.returncode, done.stdout), (7, "[--help][][a b]"))

    def test_keeps_the_library_path(self) -> None:
        own = str(self.prefix.resolve() / "lib/candela")
        for before, after in (("/other", own + ":/other"), ("", own)):
            done = self.candela("printenv", "LD_LIBRARY_PATH", LD_LIBRARY_PATH=before)
            self.assertEqual(done.stdout, after + "\n")

    def test_names_a_missing_program(self) -> None:
        done = self.candela("no-such-program")
        self.assertEqual(done.returncode, 127)
        self.assertIn("no-such-program", done.stderr)
        self.assertEqual(self.candela().returncode, 2)

    def test_refuses_an_incomplete_installation(self) -> None:
        vendor_file = self.prefix / "share/candela/egl_vendor.json"
        self.addCleanup(vendor_file.rename(self.prefix / "aside").rename, vendor_file)
        done = self.candela("true")
        self.assertEqual(done.returncode, 1)
        self.assertIn("egl_vendor.json", done.stderr)

    def test_python_gets_candela(self) -> None:
        needed = subprocess.check_output(["ldd", self.prefix / "lib/candela/libEGL_candela.so.0"],
                                         text=True)
        self.assertNotRegex(needed, "libX|libxcb")
        if "libasan" in needed or "libtsan" in needed:
            self.skipTest("Python cannot load a library built with this sanitizer")
        for words in ([THROUGH_EGL], *([THROUGH_OSMESA, "libOSMesa.so" + version]
                                       for version in ("", ".6", ".8"))):
            with self.subTest(words[-1]):
                self.assertIn("Candela", self.candela(sys.executable, "-c", *words).stdout)


if __name__ == "__main__":
    unittest.main()
