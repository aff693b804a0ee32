import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

from freezing import freeze

folder = Path(freeze().name)
# Only Python's own libraries: stripping breaks some of those that come in wheels.
own = [*folder.glob("*/libpython*"), *folder.glob("*/python3*/lib-dynload/*.so")]
if own:
    subprocess.run(["strip", "--strip-debug", *own], check=True)
