"""Builds the package as pip does, which takes minutes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).resolve().parent.parent.parent


def run(*words, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(list(map(str, words)), cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_wheel_built_from_git_installs_runs_and_is_typed(tmp_path):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    run(sys.executable, "-m", "venv", "--system-site-packages", "venv", cwd=tmp_path)
    python = tmp_path / "venv" / "bin" / "python"
    offline = ["--no-build-isolation", "--no-index", "--no-deps", "--no-cache-dir"]
    run(python, "-m", "pip", "wheel", *offline, f"git+{CHECKOUT.as_uri()}", cwd=tmp_path)
    run(python, "-m", "pip", "install", *offline, *tmp_path.glob("throng-*.whl"), cwd=tmp_path)

    (tmp_path / "script.py").write_text(
        "import throng\n"
        "world = throng.World('old-town')\n"
        "world.step(100)\n"
        "centre: float = float(world.positions[:, 0].mean())\n"
        "print(world.hash)\n"
    )
    expected = run(os.environ["THRONG_PROGRAM"], "run", "old-town", "--ticks", 100, "--json", cwd=tmp_path)
    assert run(python, "script.py", cwd=tmp_path).strip() == json.loads(expected)["hash"]
    run(python, "-m", "mypy", "--strict", "script.py", cwd=tmp_path)
