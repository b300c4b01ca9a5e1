"""Code that runs away. This needs only the standard library, so that Pyodide can try it too."""

import itertools
import linecache
import sys

import tictactoe.montecarlo  # noqa: F401 (one accident imports it as it runs)
from tictactoe._guard.guard import run_guarded

SPIN = "\n while True: pass\n"
ACCIDENTS = {
    "def f():\n while True: pass": "steps",
    "def g():\n n = 0\n while n < 3:\n  n * 2\ndef f(): g()": "steps",
    "def f():\n while True:\n  try:\n   while True: pass\n  except: pass": "steps",
    "def f():\n while True:\n  try: 1 / 0\n  except: pass\n  finally: continue": "steps",
    "def f(): return any(False for _ in iter(int, 1))": "steps",
    "def f():\n while True: print('again')": "steps",
    "def f(): return f()": "depth",
    "def f():\n try: return f()\n except: return f()": "depth",
    "import sys\ndef f(): sys.exit()": "exit",
    "def f(): exit()": "exit",
    "def f(): return input()": "input",
    "def f(): breakpoint()": "input",
    "def f(): return [][1]": "error",
    "def f(): return [0 for _ in iter(int, 1) if False]": "steps",
    "f = lambda: {0 for _ in range(2) for _ in iter(int, 1)}": "steps",
    "def f():\n l = [0]\n for x in l: l.append(x)": "steps",
    "def g():\n while True: yield\ndef f(): return list(g())": "steps",
    "def g():\n yield" + SPIN + "begun = g()\nnext(begun)\ndef f(): next(begun)": "steps",
    "def f():\n def inner():\n  while True: pass\n inner()": "steps",
    "def f(n=60): return n and f(n - 1) + f(n - 1)": "steps",
    "def f(): return max(map(lambda n: n, iter(int, 1)))": "steps",
    "from functools import cache\n@cache\ndef f():" + SPIN: "steps",
    "from functools import cache\n@cache\ndef f(n=0): return f(n + 1)": "depth",
    "def f(): return max([0], key=lambda n: f())": "depth",
    "class A:\n def __call__(self): return self()\nf = A()": "depth",
    "import functools\n@functools.cache\ndef g(n): return n < 0 or g(n + 1)\n"
    "def f(): return [g(-n) for n in range(1, 4_000)], g(0)": "depth",
    "def f(): return max(f() for _ in [0])": "depth",
    "def twice(g): return lambda: g() + g()\n@twice\ndef f():" + SPIN: "steps",
    "import contextlib\n@contextlib.contextmanager\ndef g():\n yield"
    + SPIN
    + "def f():\n with g(): pass": "steps",
    "import functools\n@functools.singledispatch\ndef g(x): pass\n@g.register(int)\ndef _(x):"
    + SPIN
    + "def f(): g(1)": "steps",
    "import functools\ndef g(n):" + SPIN + "f = functools.partial(g, 1)": "steps",
    "class A:\n def go(self):\n  while True: pass\nclass B(A): pass\nf = B().go": "steps",
    "class A:\n @property\n def p(self):\n  while True: pass\ndef f(): A().p": "steps",
    "class A:\n @staticmethod\n def go():\n  while True: pass\ndef f(): A.go()": "steps",
    "def g():" + SPIN + "class A:\n __slots__ = ['h']\na = A()\na.h = g\ndef f(): a.h()": "steps",
    "def g():" + SPIN + "def f(h=g): h()": "steps",
    "def g():" + SPIN + "RULES = [('no', int)] * 99 + [('g', g)]\ndef f(): RULES[-1][1]()": "steps",
    "def g():" + SPIN + "TABLE = [0] * 5000 + [g]\ndef f(): TABLE[-1]()": "steps",
    "import collections\ndef g():"
    + SPIN
    + "d = collections.defaultdict(g)\ndef f(): d[0]": "steps",
    "def g():" + SPIN + "def f(): globals()['g']()": "steps",
    "import copy\ndef f():\n while True: copy.deepcopy([[0] * 99] * 99)": "steps",
    "def f(): exec('while True: pass')": "steps",
    "from tictactoe import Board\nclass A(Board):\n @property\n def moves(self):\n"
    "  while True: pass\nboard = A()\ndef f(): board.moves": "steps",
    "import tictactoe.search\ndef f(): tictactoe.search.minimax(tictactoe.Board(rows=5))": "steps",
    "def f():\n from tictactoe import ConnectFour, montecarlo\n"
    " montecarlo.mcts_player(10**9)(ConnectFour())": "steps",
}
_numbers = itertools.count()


def defined(source, with_source=True):
    filename, names = f"<accident {next(_numbers)}>", {}
    if with_source:
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
    exec(compile(source, filename, "exec"), names)
    return names


def stop(source, with_source):
    """The kind of problem that it is stopped with. Nothing may be left changed."""
    names = defined(source, with_source)

    def state():
        codes = [getattr(each, "__code__", None) for each in names.values()]
        return sys.gettrace(), sys.stdout, sys.stdin, input, codes, sys.exception()

    before = state()
    outcome = run_guarded(names["f"], steps=20_000)
    assert state() == before, source
    return outcome.problem.kind


def stop_them_all():
    for source, kind in ACCIDENTS.items():
        assert stop(source, True) == stop(source, False) == kind, source
    names = defined("import copy, sys\ndef f(): return copy.deepcopy([sys.gettrace() is None])")
    assert run_guarded(names["f"]).result == [True], "it was traced"
    return "all stopped"
