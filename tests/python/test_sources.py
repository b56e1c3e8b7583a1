"""Standard input, encodings, and files that are not good Python."""

import os

import pytest
from samples import CAST, CLEAN, CONSTANTS, IMPORTS, importer

CHINESE = f"# 模型\n{IMPORTS}张量 = torch.zeros(3).npu().double()\n"


def test_standard_input_has_a_name(found):
    assert found("-", field="path", stdin=CAST) == ["<stdin>"]
    assert found("-", "--stdin-filename=new/a.py", field="path", stdin=CAST) == ["new/a.py"]


def test_standard_input_replaces_the_saved_file(cli, write):
    write({"a.py": CLEAN})

    assert ".double()\n" in cli("-", "--stdin-filename=a.py", stdin=CAST).out


def test_standard_input_joins_the_project_only_with_a_name(found, write):
    write({"constants.py": CONSTANTS})

    assert found("-", "--stdin-filename=a.py", stdin=importer()) == ["dtype-float64-cast"]
    assert found("-", stdin=importer()) == []


def test_settings_apply_to_standard_input(found, write):
    write({"npulint.toml": 'target = "a3"\nexclude = ["gen"]'})

    assert found("-", field="targets", stdin=CAST) == [["a3"]]
    assert found("-", "--stdin-filename=gen/a.py", stdin=CAST) == []


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(CHINESE.encode("utf-8-sig"), id="utf-8 with a mark"),
        pytest.param(CHINESE.encode("utf-16"), id="utf-16"),
        pytest.param(CHINESE.encode("gbk"), id="undeclared gbk"),
        pytest.param(CHINESE.replace("模型", "coding: gbk").encode("gbk"), id="declared gbk"),
        pytest.param(CHINESE.replace("模型", "coding: gbk").encode("utf-8-sig"), id="mark first"),
        pytest.param(CHINESE.replace("模型", "coding: nonsense").encode(), id="unknown coding"),
        pytest.param(CHINESE.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(CHINESE.replace("\n", "\r").encode(), id="cr"),
        pytest.param(CHINESE.rstrip().encode(), id="no last line end"),
    ],
)
def test_every_encoding_gives_the_same_output(cli, write, data):
    expected = cli("-", "--stdin-filename=a.py", stdin=CHINESE)
    write({"a.py": data})

    assert "a.py:5:6\n5 | 张量 = " in expected.out
    assert cli("a.py", "--ignore=lint-encoding") == expected
    assert cli("-", "--stdin-filename=a.py", stdin=data) == expected


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        ("x = 1\n".encode("utf-16"), [("error", 1)]),
        ("x = 1\ny = '模型'\n".encode("gbk"), [("error", 2)]),
        ("x = 1\ny = 2  # 模型\n".encode("gbk"), [("warning", 2)]),
        ("# coding: ascii\n# 模型\n".encode(), [("error", 2)]),
        ("# coding: gbk\n".encode("utf-8-sig"), [("error", 1)]),
        (b"# coding: nonsense\n", [("error", 1)]),
        (b"# coding: hex\n", [("error", 1)]),
        ("# coding: gbk\ny = '模型'\n".encode("gbk"), []),
        ("# -*- coding: UTF-8-unix -*-\ny = '模型'\n".encode("utf-8-sig"), []),
        ("# coding: utf8\ny = '模型'\n".encode(), []),
        (b"x = 1\n# coding: nonsense\n", []),
    ],
)
def test_an_encoding_is_reported_where_python_refuses_it(report, write, data, expected):
    write({"a.py": data})

    findings = report("--select=lint-encoding")["findings"]

    assert [(each["severity"], each["line"]) for each in findings] == expected
    if not expected:
        compile(data, "a.py", "exec")
    elif expected[0][0] == "error":
        with pytest.raises((SyntaxError, ValueError)):
            compile(data, "a.py", "exec")


@pytest.mark.parametrize(
    "start", ["", "\ufeff", "\n", "模型 = '上一个'\r\n", f"#{'模型' * 3000}\n"], ids=len
)
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [CAST, CHINESE], ids=["ascii", "chinese"])
def test_wide_text_is_checked_and_reported(report, write, start, encoding, text):
    write({"a.py": start + text})
    clean = report()["findings"]
    write({"a.py": (start + text).encode(encoding)})

    refusal, *others = report()["findings"]

    assert refusal["message"] == f"Python cannot read source in {encoding[:6].upper()}"
    assert others == clean != []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32", "utf-32-be"])
def test_wide_text_may_be_cut_short(found, write, encoding):
    write({"a.py": f"{CAST}# the end".encode(encoding)[:-1]})

    assert found() == ["lint-encoding", "dtype-float64-cast"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-32"])
def test_wide_text_is_fixed_in_its_own_encoding(cli, write, folder, encoding):
    text = "import torch\nx = torch.ones(2).cuda()\n"
    write({"a.py": text, "b.py": text.encode(encoding)})

    cli("--fix")

    assert (folder / "b.py").read_bytes().decode(encoding) == (folder / "a.py").read_text() != text


@pytest.mark.parametrize(
    "text",
    ["# \0\n" + CAST, "\0" * 99 + "\n" + CAST, CAST + "".join(c + "\0" for c in "y = 1234567\n")],
    ids=["stray", "hole", "appended"],
)
def test_some_zero_bytes_do_not_make_a_file_wide(found, write, text):
    write({"a.py": text})

    assert set(found()) - {"lint-syntax-error"} == {"dtype-float64-cast"}


@pytest.mark.parametrize("pad", ["", " "])
def test_a_coding_line_cannot_make_a_file_wide(found, write, pad):
    write({"a.py": f"# coding: utf-16{pad}\r\n{CAST}"})

    assert sorted(found()) == ["dtype-float64-cast", "lint-encoding"]


def test_a_coding_line_is_honoured(cli):
    source = f"#!/bin/python\n# -*- coding: latin-1 -*-\n{CAST.rstrip()}  # précis\n"

    assert "# précis\n" in cli("-", stdin=source.encode("latin-1")).out


def test_undecodable_bytes_do_not_stop_the_check(found):
    assert found("-", stdin=b"# \xff\xff\n" + CAST.encode()) == ["dtype-float64-cast"]


def test_a_file_name_need_not_be_utf8(cli, found, write):
    name = os.fsdecode("模型.py".encode("gbk"))
    write({name: CAST})

    assert found(field="path") == [name]
    assert "4 | x = " in cli().out


@pytest.mark.parametrize("fault", ["y = = 1\n", "y = 1\n  z = 2\n", "if y:\n"])
def test_the_rest_is_checked_after_a_syntax_error(found, fault):
    assert found("-", stdin=fault + CAST) == ["lint-syntax-error", "dtype-float64-cast"]


@pytest.mark.parametrize("data", [bytes(range(256)), b"if x:", b"'''", b"(" * 5000, b"x = \\"])
def test_nonsense_is_a_finding_that_can_be_shown(cli, data):
    result = cli("-", stdin=data)

    assert (result.status, result.err) == (1, "")
    assert result.out.startswith("error[lint-syntax-error]")


def test_an_empty_file_is_clean(report):
    assert report("-")["summary"] == {"files": 1, "errors": 0, "warnings": 0, "notes": 0}


def test_a_named_script_needs_no_extension(found, write):
    write({"train": CAST})

    assert found("train") == ["dtype-float64-cast"]


def test_a_huge_file_or_a_broken_notebook_is_reported_as_skipped(found, write):
    write({"huge.py": "#" * (5 << 20), "a.ipynb": '{"cells": ['})

    assert found("huge.py", "a.ipynb") == ["lint-skipped", "lint-skipped"]
