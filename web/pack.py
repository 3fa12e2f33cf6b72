"""usage: pack.py LOADER.js OUTPUT

Writes the browser edition as one file: web/page/, with the program that lies beside emscripten's loader."""
import base64
import gzip
import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path

WEB = Path(__file__).resolve().parent
ROOT = WEB.parent
TEMPLATES = ROOT / "analysis/report/templates"


def bundle(entry: Path) -> str:
    return subprocess.check_output(["esbuild", "--bundle", "--minify", "--format=esm", "--target=es2022", entry], text=True)


def permit(script: str) -> str:
    """What lets this inline script, and no other, run under a Content-Security-Policy."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def main(loader: Path, output: Path) -> None:
    script = bundle(WEB / "page/main.js")
    scenarios = ROOT / "scenarios"
    examples = {str(path.relative_to(scenarios)): path.read_text()
                for path in sorted(scenarios.rglob("*")) if path.is_file()}
    slots = {
        # A report in a frame is under this page's policy as well as its own.
        "scripts": f"{permit(script)} {permit((TEMPLATES / 'page.js').read_text())}",
        "style": (TEMPLATES / "page.css").read_text() + (WEB / "page/controls.css").read_text(),
        "examples": json.dumps(examples).replace("<", "\\u003c"),
        "worker": loader.read_text() + bundle(WEB / "worker.js"),
        "program": base64.b64encode(gzip.compress(loader.with_suffix(".wasm").read_bytes(), mtime=0)).decode(),
        "script": script,
    }
    page = (WEB / "page/index.html").read_text()
    output.write_text(re.sub(r"\{\{(\w+)\}\}", lambda slot: slots[slot[1]], page))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
