import subprocess
import sys
from pathlib import Path


def test_damaged_files_give_a_result_or_our_own_error():
    script = Path(__file__).with_name("fuzz.py")
    run = subprocess.run([sys.executable, script, "2000"], capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (0, ""), run.stderr
