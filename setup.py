"""Lets pip build the Python package, by handing its native module to CMake."""

import importlib.util
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parent
ADVICE = "Throng could not be built. On Debian 12, `scripts/install-packages python` installs what it needs."


def version() -> str:
    (found,) = re.findall(r"project\(Throng VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text("utf-8"))
    return str(found)


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        folder = Path(self.build_temp).resolve()
        options = ["-DTHRONG_PROGRAMS=OFF", "-DTHRONG_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
        if importlib.util.find_spec("pybind11"):  # else CMake looks for the system's
            import pybind11

            options.append(f"-Dpybind11_ROOT={pybind11.get_cmake_dir()}")
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
        try:
            subprocess.run(["cmake", "-S", str(ROOT), "-B", str(folder), *options], check=True)
            subprocess.run(["cmake", "--build", str(folder), "-t", "throng_python", "-j", jobs], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            sys.exit(f"{error}\n{ADVICE}")
        module = Path(self.get_ext_fullpath(extension.name))
        module.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / "python" / "throng" / module.name, module)


setup(
    version=version(),
    ext_modules=[Extension("throng._native", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build-python"}},
)
