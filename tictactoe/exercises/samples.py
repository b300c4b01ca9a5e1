"""A file with a sample of a teacher's exercises, against which students can check themselves.

It holds some cases with their answers, and no model. It is a stored format, of version 1.
"""

import pickle
import textwrap
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from dataclasses import asdict
from functools import partial
from typing import Any

from .._hand_ins.sandbox.excerpts import classes_in, define
from .._hand_ins.sandbox.json_values import from_json, to_json
from . import catalogue
from .definitions import Allowance, Question
from .judging.trials import some_of
from .tables import Answers, Table

FIRST_LINE = (
    "# A sample of your teacher's exercises. Import this file, and then use check as usual."
)
MOST_CASES = 20


def sample_file(tables: Iterable[Table], questions: Iterable[Question]) -> str:
    """It has half of the cases at most, so that its answers cannot be copied into a pass."""
    listed: list[dict[str, Any]] = []
    for whole in tables:
        chosen = some_of(range(len(whole.cases)), min(MOST_CASES, len(whole.cases) // 2))
        table = whole.of_cases(sorted(chosen))
        values, allowance = table.answers()
        listed.append(vars(table) | {"answers": (to_json(values), tuple(allowance))})
    secret = [each["name"] for each in listed]
    content = classes_in(listed, secret), pickle.dumps((listed, list(map(asdict, questions))), 4)
    data = textwrap.fill(b64encode(zlib.compress(pickle.dumps(content, 4))).decode(), 100)
    return (
        f'{FIRST_LINE}\nfrom tictactoe.exercises.samples import load\n\nload(1, """\n{data}\n""")\n'
    )


def load(version: int, data: str) -> None:
    if version != 1:
        raise ValueError("This sample was made by a newer version of the course.")
    classes, content = pickle.loads(zlib.decompress(b64decode(data)))
    define(classes)
    tables, questions = pickle.loads(content)
    for fields in tables:
        values, allowance = fields["answers"]
        answers: Any = partial(Answers, list(from_json(values)), Allowance(*allowance))
        catalogue.add(Table(**fields | {"answers": answers, "is_a_sample": True}).exercise())
    for fields in questions:
        catalogue.add(Question(**fields))
