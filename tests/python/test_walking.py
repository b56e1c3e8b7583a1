import os
import random
import subprocess
from pathlib import Path

import pytest
from samples import CAST

from npulint.workspace.patterns import Patterns
from npulint.workspace.walk import source_files

FOLDERS = ["", "a/", "b/", "a/b/", "a/b/a/", "a /", "data/", "data/raw/", "数据/", "dir.py/"]
STEMS = ["a", "b", "ab", "A", "1", "keep", "-", "]", "[", "!a", "#a", " a", "\\", "*"]

# Each is a .gitignore, with `|` between its lines.
TRICKY = [
    *["a", "/a", "a/", "a/b", "/a/b/", "b/a", "a.py", "a.py/", "dir.py/", "数据", "A.py"],
    *["*", "*/", "/*", "*/a.py", "a/*", "a/*/", "a/*.py", "?.py", "a?b", "a*.py", "a**.py"],
    *["**", "**/", "**/b", "**/b/a.py", "a/**", "a/**/", "a/**/a.py", "a/***/a.py", "/**/b/**"],
    *["a**/", "*b**/a.py", "**/**/b", "**/a/**/a/**", r"**\/a.py", "*[[:alpha:]", "*a*b*"],
    *["[ab].py", "[!a].py", "[^a].py", "[a-c].py", "[a-].py", "[b-a].py", "[]].py", "[!]].py"],
    *["[[].py", r"[\]].py", "[[:digit:][:upper:]].py", "[[:punct:]].py", "[[:nope:]].py"],
    *["a[+-0]b", "[a.py", "[].py", "a.py\\", "!", "/", "./a.py", "a//b"],
    *["#a.py", r"\#a.py", r"\!a.py", r"\*.py", r"\\.py", "a.py  ", " a.py", "a\\ ", "a.py\r"],
    *["*.py|!keep.py", "!keep.py|*.py", "data/|!keep.py", "data/*|!keep.py", "data/**|!keep.py"],
    *["data/**|!data/**/|!keep.py", "*|!*/|!a.py", "/*|!/a|/a/*|!/a/b", "\ufeffa.py"],
]


def git(*arguments):
    return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout


def seen_by_git():
    names = os.fsdecode(git("ls-files", "-z", "--others", "--exclude-standard")).split("\0")
    return sorted(name for name in names if name.endswith(".py"))


def walked():
    return sorted(os.path.relpath(path) for path in source_files(os.getcwd()))


@pytest.fixture
def repository(write):
    write({f"{folder}{stem}.py": "" for folder in FOLDERS for stem in STEMS})
    git("init")


@pytest.mark.parametrize("name", [".gitignore", "a/.gitignore", ".git/info/exclude"])
def test_tricky_patterns_mean_what_they_mean_to_git(repository, write, name):
    for lines in TRICKY:
        write({name: lines.replace("|", "\n") + "\n"})

        assert walked() == seen_by_git(), lines


def test_layered_ignore_files_agree_with_git(repository, write):
    chance = random.Random(0)
    for _ in range(40):
        files = {
            name: "\n".join(
                chance.choice(["", "!"]) + line
                for line in "|".join(chance.sample(TRICKY[:-1], 2)).split("|")
            )
            for name in (".git/info/exclude", ".gitignore", "a/.gitignore", "a/b/.gitignore")
        }
        write(files)

        assert walked() == seen_by_git(), files


def test_a_huge_ignore_file_agrees_with_git(repository, write):
    forms = ["f{}.py", "*.e{}", "/d{}/*.py", "*m{}*", "**/g{}/[ab].py"]
    filler = [form.format(number) for number in range(20_000) for form in forms]
    write(dict.fromkeys(("f7.py", "d7/a.py", "d7/b.py", "am7.py", "a/g7/a.py", "g7/c.py"), ""))
    write({".gitignore": "\n".join(["[!a-z].py", *filler, "!d7/b*", "data/**/a*"])})

    assert walked() == seen_by_git()


@pytest.mark.parametrize(
    ("path", "verdict"), [("xy", True), ("x/y", True), ("xa/b/y", True), ("xay", None)]
)
def test_two_stars_after_a_plain_start_cross_folders(path, verdict):
    """What git 2.39 answers. It is a quirk, which other versions need not share."""
    assert Patterns(["x**/y"], "/top").verdict(f"/top/{path}", False) is verdict


@pytest.mark.parametrize(
    ("pattern", "near_miss"),
    [
        ("*a" * 40 + "*b", "b" + "a" * 200),
        ("*?" * 40 + "*[b]", "a" * 200),
        ("**/" * 5000 + "b", "b/" + "a/" * 200),
        ("**/a/" * 40 + "**/b", "b/" + "a/" * 200),
        ("**/*a*a*/" * 40 + "b", "b/" + "aaaa/" * 200),
    ],
    ids=["stars", "wildcards", "repeated", "folders", "both"],
)
def test_no_pattern_takes_exponential_time(pattern, near_miss):
    patterns = Patterns([pattern], "/top")

    assert patterns.verdict(f"/top/{near_miss}c", False) is None
    assert patterns.verdict(f"/top/{near_miss}b", False) is True


@pytest.mark.parametrize("piece", ["[", "*a", "a ", "[[:a:]", "\\"])
def test_an_endless_pattern_matches_nothing(piece):
    assert Patterns([piece * 200_000 + "?"], "/top").verdict("/top/a.py", False) is None


def test_a_subfolder_inherits_the_patterns_above_it(found, write):
    write({".git/HEAD": "", ".gitignore": "/src/old.py", "src/old.py": CAST, "src/new.py": CAST})

    assert found("src", field="path") == ["src/new.py"]


def test_what_is_named_is_checked_though_git_ignores_it(found, write):
    write({".git/HEAD": "", ".gitignore": "out\n*_old.py", "out/a.py": CAST, "b_old.py": CAST})

    assert found(field="path") == []
    assert found("out", "b_old.py", field="path") == ["b_old.py", "out/a.py"]


def test_a_submodule_has_only_its_own_patterns(found, write):
    write({".git/HEAD": "", ".gitignore": "lib/", "sub/.git": "", "sub/lib/a.py": CAST})

    assert found(field="path") == found("sub", field="path") == ["sub/lib/a.py"]


def test_gitignore_counts_without_a_repository(found, write):
    write({".gitignore": "old.py", "old.py": CAST, "new.py": CAST})

    assert found(field="path") == ["new.py"]


def test_chinese_patterns_match_in_an_ascii_locale(process, write):
    write({".gitignore": "生成/", "npulint.toml": 'exclude = ["旧"]'})
    write({"生成/a.py": CAST, "旧/a.py": CAST, "b.py": ""})

    result = process(LC_ALL="C", PYTHONUTF8="0", PYTHONCOERCECLOCALE="0")

    assert result.out.startswith("Checked 1 file ")


@pytest.mark.parametrize(
    "files",
    [
        {"any/pyvenv.cfg": "", "any/bin/a.py": CAST},
        {"any/conda-meta/history": "", "any/lib/a.py": CAST},
        {"lib/site-packages/a.py": CAST},
        {".tox/a.py": CAST, "node_modules/a.py": CAST, ".ipynb_checkpoints/a.py": CAST},
        {"._a.py": CAST, "a.txt": CAST, "a.pyi": CAST},
    ],
)
def test_environments_and_other_files_are_skipped(report, write, files):
    write(files)

    assert report()["summary"]["files"] == 0


def test_a_folder_is_an_environment_by_its_content_not_its_name(found, write):
    write({"env/a.py": CAST, "venv/a.py": CAST})

    assert found(field="path") == ["env/a.py", "venv/a.py"]


def test_an_installed_package_is_checked_when_named(found, write):
    write({".venv/pyvenv.cfg": "", ".venv/site-packages/timm/a.py": CAST})

    assert found(".venv/site-packages/timm") == ["dtype-float64-cast"]


def test_links_to_folders_are_not_followed(found, write, folder):
    write({"src/a.py": CAST})
    Path("src/loop").symlink_to(folder)

    assert found(field="path") == ["src/a.py"]


def test_what_cannot_be_read_is_a_warning_and_the_rest_is_checked(report, write):
    write({"a.py": CAST})
    Path("broken.py").symlink_to("missing.py")
    os.mkfifo("pipe.py")

    assert [(each["path"], each["rule"], each["severity"]) for each in report()["findings"]] == [
        ("a.py", "dtype-float64-cast", "warning"),
        ("broken.py", "lint-skipped", "warning"),
        ("pipe.py", "lint-skipped", "warning"),
    ]
