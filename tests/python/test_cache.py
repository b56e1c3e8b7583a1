import json
import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from samples import CAST, CLEAN, CONSTANTS, POOLING, SPARE_LAYER, importer

import npulint.cache
import npulint.engine

PROJECT = {"npulint.toml": "", "constants.py": CONSTANTS, "a.py": importer(), "b.py": CLEAN}


@pytest.fixture
def reads(monkeypatch):
    """The names of the files that have been read. Stamps are trusted at once."""
    names = []
    read = npulint.engine.read_source
    monkeypatch.setattr("npulint.workspace.sources.SETTLED_AFTER_NS", 0)
    monkeypatch.setattr(
        npulint.engine, "read_source", lambda path: names.append(Path(path).name) or read(path)
    )
    return names


def test_an_unchanged_project_reads_only_the_files_that_it_shows(cli, write, reads):
    write(PROJECT)
    cold = cli()
    reads.clear()

    assert cli() == cold
    assert "b.py" not in reads
    assert "dtype-float64-cast" in cold.out


def test_the_same_question_is_answered_without_reading_a_file(report, write, reads):
    cells = [{"cell_type": "code", "source": line} for line in CAST.splitlines()]
    write({**PROJECT, "c.ipynb": json.dumps({"cells": cells}), "requirements.txt": "xformers\n"})
    cold = report()
    reads.clear()

    assert report() == cold
    assert reads == []
    assert {each["path"] for each in cold["findings"]} == {"a.py", "c.ipynb", "requirements.txt"}


def test_other_files_or_an_edited_manifest_are_another_question(found, write, reads):
    write({**PROJECT, "requirements.txt": "xformers\n"})
    assert len(found()) == 2
    write({"requirements.txt": "numpy\n"})
    assert found() == ["dtype-float64-cast"]
    assert found("b.py") == []


def test_no_cache_neither_reads_nor_writes_it(cli, write, reads, cache_folder):
    write(PROJECT)
    cli("--no-cache")
    assert not cache_folder.exists()

    cli()
    reads.clear()
    cli("--no-cache")
    assert "b.py" in reads


def test_an_edit_reaches_the_importer_though_size_and_time_stay(found, write):
    write(PROJECT)
    assert found("a.py") == ["dtype-float64-cast"]
    before = os.stat("constants.py")

    write({"constants.py": CONSTANTS.replace("64", "32")})
    os.utime("constants.py", ns=(before.st_atime_ns, before.st_mtime_ns))

    assert found("a.py") == []


def test_a_file_that_comes_or_goes_counts(found, write):
    write({"npulint.toml": "", "a.py": importer()})
    assert found() == []
    write({"constants.py": CONSTANTS})
    assert found() == ["dtype-float64-cast"]
    os.unlink("constants.py")
    assert found() == []


def test_each_setting_gets_its_own_answer(report, write):
    write({"a.py": POOLING + "torch.zeros(1).cuda()\n"})
    for options in ([], ["--target=310p"], ["--shim=on"], ["--fix-style=native"], ["--torch=2.1"]):
        assert report(*options) == report(*options, "--no-cache")


def test_unsaved_text_is_not_taken_for_the_file(found, write, reads):
    write(PROJECT)
    assert found("b.py") == []
    assert found("--stdin-filename=b.py", stdin=CAST) == ["dtype-float64-cast"]
    assert found("b.py") == []


def test_trouble_with_reading_shows_on_every_run(found, write, reads):
    write({"a.py": "名 = 1\n".encode("gbk"), "b.ipynb": "{"})
    assert found() == found() == ["lint-encoding", "lint-skipped"]


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-9], lambda data: data.replace(b"-cast", b"-mast")],
    ids=["empty", "cut short", "changed"],
)
def test_damage_is_a_miss(cli, write, reads, cache_folder, damage):
    write(PROJECT)
    cold = cli()
    for file in cache_folder.iterdir():
        file.write_bytes(damage(file.read_bytes()))

    assert cli() == cold


# Whether the layer is used is asked of the other file's tree.
ASKING = {"npulint.toml": "", "model.py": SPARE_LAYER, "run.py": "spare = 1\n"}


def test_an_edited_file_asks_about_others_without_reading_them(found, write, reads):
    write(ASKING)
    found()
    write({"model.py": SPARE_LAYER + "x = 1\n"})
    reads.clear()

    assert found("model.py") == ["model-unused-layer"]
    assert set(reads) == {"model.py"}


@pytest.mark.parametrize(
    "damage",
    [None, lambda _: b"", lambda data: data[:-40], lambda data: data.replace(b"spare", b"spore")],
    ids=["gone", "empty", "cut short", "changed"],
)
def test_damaged_trees_are_parsed_again(found, write, reads, cache_folder, damage):
    write({**ASKING, "run.py": "net.spare\n"})
    found()
    (trees,) = cache_folder.glob("*-trees.cache")
    if damage:
        trees.write_bytes(damage(trees.read_bytes()))
    else:
        trees.unlink()
    write({"model.py": SPARE_LAYER + "x = 1\n"})

    assert found("model.py") == []


def test_a_few_edits_leave_the_trees_of_a_large_project_alone(found, write, reads, cache_folder):
    write({**ASKING, **{f"other{number}.py": CLEAN for number in range(40)}})
    found()
    (trees,) = cache_folder.glob("*-trees.cache")
    before = trees.read_bytes()

    write({"run.py": "net.spare\n"})
    assert found() == []
    write({"model.py": SPARE_LAYER + "x = 1\n"})
    reads.clear()
    assert found("model.py") == []

    assert "run.py" not in reads
    assert trees.read_bytes() == before


def test_a_folder_that_cannot_be_written_is_no_error(cli, write, cache_folder):
    write(PROJECT)
    cache_folder.write_text("")

    assert cli() == cli("--no-cache")


def test_concurrent_runs_agree(process, write):
    write(PROJECT)
    with ThreadPoolExecutor(4) as pool:
        results = set(pool.map(lambda _: process(), range(8)))

    assert results == {process("--no-cache")}


def test_what_no_run_has_written_for_a_month_is_removed(cli, write, cache_folder):
    write({**PROJECT, cache_folder / "old.cache": ""})
    os.utime(cache_folder / "old.cache", (0, 0))

    cli()

    assert len(os.listdir(cache_folder)) == 2  # the results, and the trees
    assert not (cache_folder / "old.cache").exists()


LIBRARY = """\
import torch


def widen(x, dtype):
    return x.to(dtype)


def other():
    return 1
"""
USER = "import torch\nfrom library import widen\nwiden(torch.zeros(1).npu(), torch.double)\n"


@pytest.mark.parametrize(
    "edit",
    [
        {"library.py": LIBRARY + "def added():\n    pass\n"},
        {"library.py": LIBRARY.replace("def widen", "def added():\n    pass\ndef widen")},
        {"library.py": LIBRARY.replace("return 1", "return 2")},
        {"added.py": "x = 1\n"},
        {"added/__init__.py": ""},
    ],
    ids=["at the end", "in the middle", "another function", "a file", "a package"],
)
def test_an_edit_leaves_alone_what_did_not_read_it(report, write, reads, edit):
    quiet = USER.replace(".npu()", "")
    write({"npulint.toml": "", "library.py": LIBRARY, "a.py": USER, "quiet.py": quiet})
    assert report()["findings"]
    write(edit)
    reads.clear()

    warm = report()

    assert "quiet.py" not in reads
    assert warm == report("--no-cache")


def test_an_extension_does_not_tie_a_file_to_all_that_it_imports(report, write, reads):
    kernel = 'PYBIND11_MODULE(TORCH_EXTENSION_NAME, m) { m.def("widen", &widen); }\n'
    quiet = USER.replace(".npu()", "")
    write({"npulint.toml": "", "library.py": LIBRARY, "quiet.py": quiet, "kernel.cu": kernel})
    report()
    write({"library.py": LIBRARY + "def added():\n    pass\n"})
    reads.clear()

    warm = report()

    assert "quiet.py" not in reads
    assert warm == report("--no-cache")


def test_a_star_import_that_comes_or_goes_counts(found, write, reads):
    chain = {"first.py": "from second import *\n", "second.py": "from third import *\n"}
    write({**PROJECT, **chain, "third.py": "", "a.py": importer("from first import *")})
    assert found("a.py") == []

    write({"third.py": "from constants import *\n"})
    assert found("a.py") == ["dtype-float64-cast"]

    write({"constants.py": CONSTANTS + "\n__all__ = []\n"})
    assert found("a.py") == []


def test_a_mention_that_becomes_a_use_counts(found, write, reads):
    write({"npulint.toml": "", "model.py": SPARE_LAYER, "run.py": "spare = 1\n"})
    assert found("model.py") == ["model-unused-layer"]

    write({"run.py": "net.spare\n"})
    assert found("model.py") == []


def test_the_release_follows_the_requirements(cli, write, monkeypatch):
    def release():
        return json.loads(cli("--format", "json").out)["settings"]["torch"]

    write({**PROJECT, "requirements.txt": "torch==2.4.0\n"})
    assert release().startswith("2.4.0")
    with monkeypatch.context() as patch:
        patch.delattr("npulint.settings.choice.choose_release")
        assert release().startswith("2.4.0")
    write({"requirements.txt": "torch==2.5.1\n"})
    assert release().startswith("2.5.1")
