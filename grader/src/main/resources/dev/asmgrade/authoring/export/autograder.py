"""Classroom 50 runs this in the student's checkout. asmgrade writes result.json and release-body.md there."""
import os
import subprocess
import sys
from pathlib import Path

bundle = Path(os.environ.get("CLASSROOM50_BUNDLE_DIR") or Path(__file__).parent)
exercise = next((bundle / "exercise").iterdir())
for name in ("result.json", "release-body.md"):
    Path(name).unlink(missing_ok=True)  # a student's file or link of this name must not stand

command = ["java", "-jar", bundle / "asmgrade.jar", "check", exercise, ".", "--format", "classroom50"]
status = subprocess.run(command, env={**os.environ, "LC_ALL": "C.UTF-8"}).returncode

# Exit status 0 means that grading finished. Work that needs review must not be recorded as a low score.
sys.exit(0 if status in (0, 1) and Path("result.json").exists() else 1)
