import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(SPECPATH).parent))

from freezing import freeze

folder = Path(freeze().name)
(folder / "bayesrank-cli").symlink_to("BayesRank")
# scipy carries some of the very libraries that numpy does.
for library in folder.glob("*/scipy.libs/*"):
    if library.parents[1].joinpath("numpy.libs", library.name).exists():
        library.unlink()
        library.symlink_to(Path("..", "numpy.libs", library.name))
# Only Python's own libraries: stripping breaks some of those that come in wheels.
own = [*folder.glob("*/libpython*"), *folder.glob("*/python3*/lib-dynload/*.so")]
if own:
    subprocess.run(["strip", "--strip-unneeded", *own], check=True)
