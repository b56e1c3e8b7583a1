"""Where Python decodes file names as ASCII, Chinese ones still come out as they are."""

from pathlib import Path

import pytest
from samples import CAST

from npulint.settings.options import FORMATS

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
NAME = "我的 模型/网络.py"


@pytest.mark.parametrize("form", FORMATS)
def test_each_format_is_as_in_utf8(process, write, form):
    write({NAME: f"{CAST.rstrip()}  # 张量\n"})

    result = process(f"--format={form}", **ASCII)

    assert result == process(f"--format={form}", PYTHONUTF8="1")
    assert ("%E7%BD%91%E7%BB%9C.py" if form == "sarif" else NAME) in result.out


def test_an_error_names_the_path(process):
    assert process(NAME, **ASCII).err == f"npulint: error: no such file or folder: '{NAME}'\n"


def test_a_diagnosis_names_the_log(process, write):
    write({"日志.txt": "RuntimeError: NPU out of memory. Tried to allocate 2.00 GiB\n"})

    assert "--> 日志.txt:1" in process("diagnose", "日志.txt", **ASCII).out


def test_settings_may_name_chinese_files(process, write, folder):
    settings = f'baseline = "基线.jsonl"\nexclude = ["{folder}/旧"]'
    write({NAME: CAST, "旧/a.py": CAST, "npulint.toml": settings})

    assert "基线.jsonl now holds 1 finding" in process("--write-baseline=基线.jsonl", **ASCII).err
    assert process(**ASCII).status == 0


def test_a_baseline_keeps_chinese_files_that_were_not_checked(process, write):
    write({NAME: CAST, "a.py": CAST})
    process("--write-baseline=known", **ASCII)

    process("a.py", "--write-baseline=known", **ASCII)

    assert NAME in Path("known").read_text(encoding="utf-8")
