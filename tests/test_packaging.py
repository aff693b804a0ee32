import re
import runpy
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
NOTICES = runpy.run_path(str(ROOT / "packaging/notices.py"))


def test_every_package_is_listed_for_the_wheel():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    found = {
        ".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("bayesrank_gui/**/*.py")
    }
    assert set(listed["packages"]) == found | set(listed["package-dir"])


def test_the_code_uses_only_the_part_of_scipy_that_bundles_hold():
    code = "".join(path.read_text("utf-8") for path in ROOT.glob("bayesrank_gui/**/*.py"))
    assert set(re.findall(r"(?:\bscipy\.|from scipy import )(\w+)", code)) == {"sparse", "special"}


@pytest.mark.parametrize("name", ["LICENSE.txt", "LICENSE", "LICENSE_PYTHON.txt"])
def test_pythons_licence_is_found_by_any_of_its_names(name, tmp_path):
    (tmp_path / name).write_text("The terms")
    assert NOTICES["python_licence"](tmp_path / "Lib", tmp_path)[1] == "The terms"


@pytest.mark.parametrize(
    ("library", "words"),
    [
        ("PySide6/Qt/lib/libicudata.so.73", "Unicode, Inc."),
        (r"python_calamine\_python_calamine.pyd", "WHATWG"),
        ("libcrypto-3-x64.dll", "OpenSSL Project"),
        ("VCRUNTIME140.dll", "Microsoft Corporation"),
        ("PySide6/Qt/lib/QtCore.framework/Versions/A/QtCore", "LESSER GENERAL"),
    ],
)
def test_a_library_with_no_text_of_its_own_gets_one(library, words):
    ((_, text),) = NOTICES["kept_texts"]([library, "libz.so.1"])
    assert words in text
