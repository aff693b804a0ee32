import re
import runpy
import shutil
import tomllib
from importlib.metadata import Distribution, distribution
from pathlib import Path

import pytest

from bayesrank_gui.models.notices import required_packages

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
        (r"PySide6\Qt6Core.dll", "University of Cambridge"),
        (r"PySide6\Qt6Core.dll", "Zoltan Herczeg"),
        ("PySide6/Qt/lib/libQt6Gui.so.6", "Behdad Esfahbod"),
        ("PySide6/Qt/lib/libQt6Core.so.6", "Copyright (C) The Qt Company Ltd."),
        ("PySide6/Qt/lib/libQt6Core.so.6", "The FreeType Project LICENSE"),
        ("libcrypto-3-x64.dll", "OpenSSL Project"),
        ("VCRUNTIME140.dll", "Microsoft Corporation"),
        ("PySide6/Qt/lib/QtCore.framework/Versions/A/QtCore", "LESSER GENERAL"),
    ],
)
def test_a_library_with_no_text_of_its_own_gets_one(library, words):
    assert words in "".join(text for _, text in NOTICES["kept_texts"]([library, "libz.so.1"]))
    assert not list(NOTICES["kept_texts"](["libz.so.1"]))


@pytest.mark.parametrize("name", ["chardetng_py", "pydantic_core", "python_calamine"])
def test_each_crate_that_left_a_trace_in_a_library_is_listed(name):
    """Rust keeps the paths of source files for its error messages."""
    package = distribution(name)
    (library,) = (file for file in package.files if file.suffix in (".so", ".pyd"))
    traces = re.findall(rb"[/\\]([a-z][\w-]+)-\d+\.\d+\.\d+[/\\]src", library.read_binary())
    listed = re.findall(r"^  ([\w-]+): ", NOTICES["rust_crates"]([package])[1], re.M)
    assert b"pyo3" in traces
    assert {trace.decode() for trace in traces} - set(listed) == set()


def test_the_crates_come_with_their_terms():
    _, text = NOTICES["rust_crates"](required_packages())
    holders = "Johann Tuffe", "Samuel Colvin", "Andrew Gallant", "WHATWG", "Unicode, Inc."
    assert [words for words in (*holders, "TERMS AND CONDITIONS") if words not in text] == []


@pytest.mark.parametrize(
    ("name", "file", "change", "refusal"),
    [
        ("python_calamine", "sboms/*.json", ('"quick-xml"', '"slow-xml"'), "licence of slow-xml"),
        ("python_calamine", "sboms/*.json", ('"encoding_rs"', '"coding"'), "licence of coding"),
        ("chardetng_py", "METADATA", ("\nVersion: ", "\nVersion: 9"), "crates of chardetng_py 9"),
    ],
)
def test_a_crate_with_no_known_terms_stops_the_build(name, file, change, refusal, tmp_path):
    (record,) = (each for each in distribution(name).files if each.name == "RECORD")
    copy = shutil.copytree(record.locate().parent, tmp_path / record.parent)
    (changed,) = copy.glob(file)
    changed.write_text(changed.read_text("utf-8").replace(*change), "utf-8")
    with pytest.raises(SystemExit, match=refusal):
        NOTICES["rust_crates"]([Distribution.at(copy)])


def test_the_oldest_systems_are_those_of_the_pinned_qt():
    """Another series of Qt may need newer ones. Its "Supported Platforms" page says."""
    stated = {
        "packaging/constraints.txt": ["PySide6_Essentials==6.12."],
        "packaging/macos/BayesRank.spec": ['"LSMinimumSystemVersion": "14.4"'],
        "packaging/windows/installer.nsi": ["${AtLeastBuild} 17763", "version 1809"],
        "docs/building.md": ["macOS 14.4", "version 1809"],
    }
    for name, phrases in stated.items():
        assert [each for each in phrases if each not in (ROOT / name).read_text("utf-8")] == []
