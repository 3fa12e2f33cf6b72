"""Fixtures that run the built program as a user would."""
import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("HERDSIM", str(ROOT / "build" / "herdsim"))


class Herdsim:
    """Runs the program in a scratch folder and asserts its exit status."""

    program = PROGRAM
    root = ROOT

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *arguments, status=0, **options):
        done = subprocess.run([PROGRAM, *map(str, arguments)], cwd=self.folder, text=True,
                              capture_output=True, timeout=600, **options)
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def write(self, name, content):
        """Writes text, or anything else as JSON (which is YAML too)."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
        return path


@pytest.fixture
def herdsim(tmp_path):
    return Herdsim(tmp_path)


@pytest.fixture
def shared():
    folder = ROOT.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the game's sample files and the published data are not beside the project")
    return folder
