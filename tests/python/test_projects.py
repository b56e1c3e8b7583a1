import pytest
from samples import CAST, CONSTANTS, IMPORTS, POOLING, SPARE_LAYER, importer

RESOLVED = ["dtype-float64-cast"]


@pytest.mark.parametrize("marker", ["npulint.toml", "pyproject.toml", ".git/HEAD"])
def test_imports_resolve_across_the_project(found, write, marker):
    write({"lib/constants.py": CONSTANTS, "app/a.py": importer("from lib.constants import WIDE")})

    assert found("app/a.py") == []
    write({marker: ""})
    assert found("app/a.py") == RESOLVED


def test_without_a_marker_the_folder_given_is_the_project(found, write):
    write({"lib/constants.py": CONSTANTS, "app/a.py": importer("from lib.constants import WIDE")})

    assert found(".") == RESOLVED


@pytest.mark.parametrize(
    ("path", "statement", "name"),
    [
        ("constants.py", "from constants import WIDE", "WIDE"),
        ("lib/constants.py", "from lib.constants import WIDE", "WIDE"),
        ("lib/constants.py", "import os.path as p, lib.constants", "lib.constants.WIDE"),
        ("配置/constants.py", "from 配置 import constants", "constants.WIDE"),
    ],
)
def test_a_lone_file_sees_its_siblings_and_what_it_imports(found, write, path, statement, name):
    write({path: CONSTANTS, "a.py": importer(statement, name)})

    assert found("a.py") == RESOLVED


def test_a_package_is_read_from_its_top(found, write):
    write({"pkg/__init__.py": "", "pkg/sub/__init__.py": "", "pkg/constants.py": CONSTANTS})
    write({"pkg/sub/a.py": importer("from pkg.constants import WIDE")})

    assert found("pkg/sub/a.py") == RESOLVED


def test_an_excluded_file_still_gives_meaning_to_names(found, write):
    write({"constants.py": CONSTANTS + CAST, "a.py": importer()})

    assert found("--exclude=constants.py", field="path") == ["a.py"]


def test_checking_a_model_reports_the_script_that_trains_through_it(found, write):
    model = "net = nn.Sequential(nn.Conv2d(3, 8, 3), nn.MaxPool2d(2)).npu()\n"
    step = "net(torch.randn(1, 3, 34, 34).npu()).mean().backward()\n"
    write({"model.py": IMPORTS + model, "train.py": f"from model import net\n{CAST}{step}"})

    assert found("model.py", "--target=310p") == ["op-no-backward"]
    assert found("model.py", "--target=310p", field="path") == ["train.py"]


def test_each_project_has_its_own_settings(cli, found, write):
    write({"edge/npulint.toml": 'target = "310p"', "edge/a.py": POOLING})
    write({"cloud/npulint.toml": 'target = "a3"', "cloud/a.py": POOLING})

    assert found(field="path") == ["edge/a.py"]
    assert "Checked 2 files for A3 with " in cli().out
    assert "; 310P with " in cli().out


def test_json_gives_the_settings_of_a_project_that_was_checked(report, write):
    write({"edge/npulint.toml": 'target = "310p"', "edge/a.py": POOLING})

    assert report()["settings"]["targets"] == ["310p"]


def test_an_excluded_project_is_not_read(report, write):
    write({"npulint.toml": 'exclude = ["vendor"]', "vendor/npulint.toml": "[", "vendor/a.py": CAST})

    assert report()["summary"]["files"] == 0


def test_paths_are_relative_to_the_working_folder(cli, found, write, folder, monkeypatch):
    write({"src/a.py": CAST, "docs/index.md": ""})
    monkeypatch.chdir("docs")

    assert found(folder / "src", field="path") == ["../src/a.py"]
    assert "4 | x = " in cli("../src").out


def test_among_many_namesakes_a_subclass_counts_for_the_class_that_it_imports(found, write):
    models = {f"zoo/m{number}/model.py": SPARE_LAYER for number in range(60)}
    subclass = "class Deep(zoo.m7.Net):\n    def forward(self, x):\n        return self.spare(x)\n"
    write(
        {
            **models,
            "npulint.toml": "",
            "zoo/m7/__init__.py": "from .model import *\n",
            "deep.py": "import zoo.m7\n" + subclass,
        }
    )

    assert set(models) - set(found(field="path")) == {"zoo/m7/model.py"}


SUBCLASS = "class Deep({}):\n    def forward(self, x):\n        return self.spare(x)\n"


@pytest.mark.parametrize(
    "user",
    [
        "from hub import base\n" + SUBCLASS.format("base.Net"),
        "import lib\n" + SUBCLASS.format("lib.base.Net"),
        "import importlib\nimportlib.import_module('lib.base').Net().spare\n",
        "from lib.base import Net\n" + SUBCLASS.format("Net") + "def class = = if\n" * 2000,
    ],
    ids=["through another module", "through its package", "by name", "in a skipped file"],
)
def test_a_use_counts_however_many_files_have_the_name_of_its_class(found, write, user):
    write({f"note{number}.py": "# about the Net\n" for number in range(60)})
    write({"npulint.toml": "", "lib/__init__.py": "", "lib/base.py": SPARE_LAYER})
    assert found("lib/base.py") == ["model-unused-layer"]

    write({"hub.py": "from lib import base\n", "user.py": user})
    assert found("lib/base.py") == []


def test_the_last_of_several_star_imports_wins(found, write):
    stars = "from narrow import *\nfrom constants import *\n"
    write({"constants.py": CONSTANTS, "narrow.py": CONSTANTS.replace("64", "32")})
    write({"a.py": importer(stars), "b.py": importer(stars + "from narrow import *")})

    assert found(field="path") == ["a.py"]


@pytest.mark.parametrize(
    "names",
    ["[n for n in NAMES]", '["x"] \\\n + NAMES', '["x"] if a else NAMES', '[  # ]\n"WIDE"]'],
)
def test_a_computed_list_of_exports_may_have_any_name(found, write, names):
    write({"constants.py": f"{CONSTANTS}__all__ = {names}\n"})
    write({"a.py": importer("from constants import *")})

    assert found() == ["dtype-float64-cast"]
