"""Odd but valid files read like clean ones, and absurd ones do not stop a run."""

import json
import os
import resource
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from samples import CAST, CONSTANTS, IMPORTS, importer

RULE = "dtype-float64-cast"
WIDE = "torch.zeros(3).npu().double()"
LAST = f"last = {WIDE}\n"

# Valid in Python 3.13. `$` stands for an expression with one finding.
FORMS = [
    "def backward(dx):\n    return $, *([None] * 4)",
    "def f():\n    yield *[None], $",
    "for x in *[1], *(2,): $",
    "x[*a] = $",
    "x = [*$]",
    "x = {*$.unbind(), 1}",
    "print(*$)",
    "def f[T=int](): return $",
    "def f[T: int = int, *Ts = *tuple[int], **P = [int]](): return $",
    "class A[T=int](nn.Module):\n    def forward(self): return $",
    "type A[T=int] = list[T]; $",
    "type(m).w = $",
    "type(m).w: int = $",
    "type(m).a = b = $",
    "type = $",
    "with (open(a) as f, open(b) as g,): $",
    "with (open($) as f): pass",
    "with (a).b as c, (d): $",
    "with a as (b, c), d as e[0]: $",
    "try: g()\nexcept* ValueError as e: $",
    "try: g()\nexcept *(A, B): pass\nelse: $",
    "match a, *b:\n    case (1 | 2) as c, *_: $",
    "match a:\n    case {'a': [1, *r], **k} if q: $",
    "match $:\n    case _: pass",
    "match($)",
    "match[0]: int = $",
    "match.x = case = $",
    "print >> f, $",
    "exec = $",
    'x = f"{f"{f"{$}"}"}"',
    'x = f"{a:{$}}"',
    'x = f"{$ = !r:>10}"',
    'x = f"{a:=10}{a:#x}{a:\'^10}{$}"',
    r'x = f"\N{DIGIT ONE}{{{$}}}"',
    r'x = rf"\{$}"',
    'x = f"""{\n$\n}"""',
    r"""x = f"{'\n'.join(a)}{$}" """,
    "x = 1if a else $",
    "x = 1_0.e1_0j, 0_0, 1..real, 0X_f, 09.5, $",
    "x = a[b:=1], {c:=1}, $",
    "x = lambda a, /, b=1, *, c: 1, $",
    "x = a is \\\n not b, $",
    "def f(a, /, *args: *Ts, **k,) -> None: $",
    "(x): tuple[*Ts] = $",
    "(a), [b, *c], *d.e = $",
    "@(a or b)[0].c\ndef f(): $",
    "f(*a or b, c, d=1, *e, **f, g=$)",
    "async def f(): return [a async for a in b], -await a ** 2, $",
    "from.a import b; $",
    "if a:\n    x = (b.\n c, $)",
    "if a:\n    x = 1\n  # less indented\n# than the block\nelse:\n    $",
    "if a:\n\tif b:\n\t\t$",
    "if a:\n    x = 1\n\f    $",
    "℘ = a·b = $",
]


@pytest.mark.parametrize("form", FORMS)
def test_a_rare_form_hides_no_finding_and_adds_none(report, form):
    source = f"{IMPORTS}{form}\n"
    before = source.partition("$")[0].split("\n")

    findings = report("-", stdin=source.replace("$", WIDE))["findings"]

    assert [(each["rule"], each["line"], each["column"]) for each in findings] == [
        (RULE, len(before), len(before[-1]) + 1)
    ]


def test_a_star_does_not_hide_the_name_after_it(found):
    plain = found("-", stdin=IMPORTS + "x = [torch.cuda.mem_get_info()]\n")

    assert plain
    assert found("-", stdin=IMPORTS + "x = [*torch.cuda.mem_get_info()]\n") == plain


def test_a_gbk_character_may_end_in_a_backslash(found):
    source = f"# coding: gbk\n{IMPORTS}s = '乗'; {LAST}".encode("gbk")

    assert b"\\'" in source
    assert found("-", stdin=source) == [RULE]


def test_chinese_and_spaced_paths_work_in_the_c_locale(process, write):
    write({"我的 模型/constants.py": CONSTANTS, "我的 模型/网 络.py": importer()})

    result = process("--format=concise", "我的 模型", LANG="C", LC_ALL="C")

    assert result.out.startswith(f"我的 模型/网 络.py:5:5: warning[{RULE}]")


def test_a_link_to_itself_or_to_a_device_is_skipped_aloud(found, write):
    write({"a.py": CAST})
    Path("device.py").symlink_to(os.devnull)
    Path("loop.py").symlink_to("loop.py")

    assert found() == [RULE, "lint-skipped", "lint-skipped"]


def limit_memory():
    if sys.platform == "linux":
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))


@pytest.fixture
def survived(write):
    """The rules found in a text, by a process that must check a second file too."""

    def run(text):
        write({"absurd.py": IMPORTS + text + LAST, "sound.py": CAST})
        done = subprocess.run(
            [sys.executable, "-m", "npulint", "--format=json", "--jobs=1"],
            capture_output=True,
            preexec_fn=limit_memory,
            timeout=120,
        )
        assert (done.returncode, done.stderr) == (1, b"")
        *findings, other = json.loads(done.stdout)["findings"]
        assert (other["path"], other["rule"]) == ("sound.py", RULE)
        return {each["rule"] for each in findings}

    return run


def numbered(line, count):
    return "".join(line.format(this=index + 1, last=index) for index in range(count))


def nested(header, depth, body):
    headers = "".join(" " * level + header + "\n" for level in range(depth))
    return headers + " " * depth + body + "\n"


def cases(texts):
    return pytest.mark.parametrize("text", texts.values(), ids=list(texts))


@cases(
    {
        "comments": "if a:\n    x = 1\n" + "    # comment\n" * 50_000,
        "blank lines": "if a:\n    x = 1\n" + "    \n" * 50_000,
        "continuations": "x = 1 \\\n" + "\\\n" * 50_000 + "+ 1\n",
        "long list": "x = [" + "1, " * 50_000 + "]\n",
        "long number": "x = 0x" + "9" * 100_000 + "\n",
        "inheritance cycle": "class A(B, nn.Module): pass\nclass B(A): pass\n"
        "class C(C):\n    def f(self): super().f()\nA().f()\nC().f()\n",
        "huge constants": "a = 9**9**9\nb = 'a' * 10**10\nc = [0] * 10**10\nd = 1 << 10**10\n"
        "e = f'{1:>9999999999}'\nf = [] * 10**18\ng = 1**10**18\n",
        "overflows": "least = -9223372036854775807 - 1\na = least // -1, least % -1, -least\n",
        "huge ranges": "a = list(range(10**18))\nfor i in range(10**12): pass\n"
        "b = torch.zeros(10**9).chunk(10**9)\nc = torch.zeros(10**9).unbind()\n",
        "doubled strings": "a = b = 'aa'\n" + "a = a + a\nb = f'{b}{b}'\n" * 60,
        "doubled lists": "a = [1]\nb = (1,)\n" + "a.extend(a)\nb = (*b, *b)\n" * 60,
        "doubled trees": "a = (1,)\n" + "a = (a, a)\n" * 60 + "torch.tensor(a)\n",
        "many managers": "with " + ", ".join(["a"] * 100_000) + ": pass\n",
        "many keywords": "torch.zeros(" + numbered("a{this}=1, ", 50_000) + ")\n",
        "many bases": "class A(" + numbered("B{this}, ", 50_000) + "): pass\n",
        "many members": "import enum\nclass A(enum.Enum):\n"
        + numbered(" a{this} = {this}\n", 50_000),
        "many buffers": "m = nn.Module()\n"
        + numbered("m.register_buffer('b{this}', torch.zeros(1))\n", 40_000),
        "long import": "import a" + ".a" * 200_000 + "\n",
        "list in itself": "import copy\na = []\na.append(a)\ncopy.deepcopy(a)\n",
    }
)
def test_what_is_only_long_or_large_is_checked(survived, text):
    assert survived(text) == {RULE}


@cases(
    {
        "sum": "x = 1" + " + 1" * 100_000 + "\n",
        "method chain": "x = torch.zeros(3)" + ".npu()" * 20_000 + "\n",
        "signs": "x = " + "-" * 20_000 + "1\n",
        "lambdas": "x = " + "lambda: " * 20_000 + "1\n",
        "conditionals": "x = " + "1 if a else " * 20_000 + "1\n",
        "elif chain": "if a: pass\n" + numbered("elif a == {this}: x = {last}\n", 5000),
        "elif chains in one another": "".join(
            textwrap.indent("if a: b\n" + "elif a: b\n" * 190 + "else:\n", " " * depth)
            for depth in range(90)
        )
        + " " * 90
        + "b\n",
        "diamonds": "class A0(nn.Module): pass\nclass B0(nn.Module): pass\n"
        + numbered("class A{this}(A{last}, B{last}): pass\nclass B{this}(B{last}): pass\n", 60)
        + "A60().f()\n",
        "call tree": "def f0(x): return x\n"
        + numbered("def f{this}(x): return f{last}(x) + f{last}(x + 1)\n", 30)
        + "f30(torch.zeros(3).npu())\n",
        "recursion": "def f(n): return f(n + 1) + f(n + 2)\nf(0)\n",
        "for loops": "x = 0\n" + nested("for i in range(8):", 19, "x += 1"),
        "while loops": "x = 0\n" + nested("while a:", 19, "x += 1"),
        "branches": numbered("if a{this}:\n    x = torch.zeros({this})\n", 2000),
    }
)
def test_what_follows_too_much_depth_or_work_is_checked(survived, text):
    assert survived(text) - {"lint-skipped"} == {RULE}


@cases(
    {
        "brackets": "x = " + "[" * 10_000 + "]" * 10_000 + "\n",
        "blocks": nested("if a:", 600, "'text'"),
        "f-strings": "x = " + 'f"{' * 5000 + "1" + '}"' * 5000 + "\n",
        "open strings": "x = 'a\n" * 5000,
        "garbage": "a b $ ? c\n" * 1000,
    }
)
def test_what_python_refuses_is_reported_and_the_rest_is_checked(survived, text):
    assert survived(text) == {"lint-syntax-error", RULE}


def test_a_five_megabyte_line_is_skipped_aloud(survived):
    assert survived("x = [" + "1," * 2_600_000 + "]\n") == {"lint-skipped"}


@cases(
    {
        "sum": "x = 1" + " + 1" * 300 + "\n",
        "elif chain": "if a: pass\n" + numbered("elif a == {this}: pass\n", 300),
        "call tree": "def f0(x): return x\n"
        + numbered("def f{this}(x): return f{last}(x) + f{last}(x + 1)\n", 30)
        + "f30(torch.zeros(3).npu())\n",
        "doubled layers": "m = nn.ReLU()\n"
        + "m = nn.Sequential(m, m)\n" * 60
        + "m(torch.ones(3))\n",
    }
)
def test_a_part_that_is_left_out_is_named(survived, text):
    assert survived(text) == {"lint-skipped", RULE}


@cases({"tokens": "x=[" + "1," * 2_000_000 + "]\n", "garbage": "def class = = if\n" * 50_000})
def test_a_file_beyond_the_limits_is_skipped_aloud(survived, text):
    assert survived(text) == {"lint-skipped"}


@cases(
    {
        "returns": "def f(x):\n" + numbered(" if x: return {this}\n v{this} = 1\n", 50_000),
        "call trees": numbered("def f{last}(x): return f{this}(x) + f{this}(x)\n", 50_000),
        "star imports": numbered("from m{this} import *\nn{this}()\n", 30_000),
    }
)
def test_a_file_that_takes_too_much_is_given_up_aloud(survived, text):
    assert survived(text) - {RULE} == {"lint-skipped"}


def test_one_long_line_of_garbage_is_one_error(survived):
    assert survived("a $ " * 100_000 + "\n") == {"lint-syntax-error", RULE}


@pytest.mark.parametrize(
    "line",
    [
        "def f(x: f32[:, :], y: f32[:, ::1] = 'a:b', *z: a[b][c]) -> f32[:]: pass",
        "x: a[:] = 1",
        "e: a[b].c(d)",
        "x: a[b] + c = 1",
        'x = f"{a # it\'s }\n}"',
        "x = f'{a:#x} # {b}'",
        "*(a, b), c = d",
        "*[a, b], c = d",
        "x[*[1], 2]",
        "a, *(b, c) = d",
        "for a, *[b, c] in d: pass",
        "for (a, b) in *[(1, 2)], (3, 4): pass",
        "async def f(): return *await a, b",
        'x = *f"{a}", b',
        "def f(*a: *(b)): pass",
        "type A = a[:, ::1]",
        "type \\\n A = int",
        "if a: b; x: f[:, ::1] = 1",
        r'x = f"{a:\N{EM DASH}^10}"',
        'x = f"{a:\\\n10}"',
        "if a:\n\\\n  b",
    ],
)
def test_more_that_the_grammar_rejects_is_valid(found, line):
    assert found("-", stdin=f"{line}\n{CAST}") == [RULE]


@pytest.mark.parametrize("line", ["x: a[b c] = 1", "def f(x: a[:] b): pass", "x: a[:] = = 1"])
def test_a_broken_annotation_is_still_an_error(found, line):
    assert found("-", stdin=f"{line}\n{CAST}") == ["lint-syntax-error", RULE]
