"""What a formula may say. Its terms are evaluated as Python, so only variables, arithmetic and a few functions pass."""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from patsy import INTERCEPT, ModelDesc, PatsyError

from pdevdb.common.errors import PdevdbError

MAX_LENGTH = 1000
MAX_JOINED = 8  # a*b*c... doubles the number of terms with each factor
FUNCTIONS = {"log": np.log, "exp": np.exp, "sqrt": np.sqrt, "abs": np.abs}
_OTHER_FUNCTIONS = ("C", "I", "center", "standardize", "Treatment")
_FOR_R = {"^": "**", "as.factor(": "C(", "factor(": "C("}
_OF_R = re.compile(r"""\^|\b(?:as\.)?factor\(|"[^"]*"|'[^']*'""")  # quoted text is matched so as to stay as it is
_QUOTING = 'Write a name that has spaces or dots as Q("my column").'
_EXAMPLE = 'For example: --formula "rivalry ~ distance * finite + log(distance + 1) + lemma".'


@dataclass(frozen=True)
class Formula:
    text: str  # without the term `lemma`
    with_lemmas: bool
    terms: list[list[tuple[str, bool]]]  # the response's and each term's variables, and whether C() wraps each

    @property
    def is_of_rivalry(self) -> bool:
        return self.text.startswith("rivalry ~")

    @property
    def variables(self) -> list[str]:
        """Those whose single values the fit needs. Of a plain response `rivalry`, it needs only sums."""
        terms = self.terms[1:] if self.is_of_rivalry else self.terms
        return list(dict.fromkeys(name for term in terms for name, _ in term))


def parse_formula(text: str, known: Sequence[str]) -> Formula:
    text = _OF_R.sub(lambda match: _FOR_R.get(match[0], match[0]), text)
    if len(text) > MAX_LENGTH or text.count("*") >= MAX_JOINED or text.count("(") > 50:
        raise PdevdbError(
            f"The formula is too large: over {MAX_LENGTH} characters, 50 brackets or {MAX_JOINED - 1} stars"
        )
    try:
        model = ModelDesc.from_formula(text if "~" in text else f"rivalry ~ {text}")
    except PatsyError as error:
        raise PdevdbError(f"Cannot read the formula: {error.message}", _EXAMPLE) from None
    if len(model.lhs_termlist) != 1 or INTERCEPT not in model.rhs_termlist:
        raise PdevdbError("A formula needs one response, left of the ~, and keeps its intercept", _EXAMPLE)
    others = [term for term in model.rhs_termlist if term.name() not in ("lemma", "C(lemma)")]
    terms = [
        [variable for factor in term.factors for variable in _variables(_expression(factor.code), known)]
        for term in (*model.lhs_termlist, *others)
    ]
    right = " + ".join("1" if term == INTERCEPT else term.name() for term in others)
    return Formula(f"{model.lhs_termlist[0].name()} ~ {right}", len(others) < len(model.rhs_termlist), terms)


def _expression(code: str) -> ast.expr:
    try:
        return ast.parse(code, mode="eval").body
    except SyntaxError:
        raise PdevdbError(f"Cannot read {code!r} in the formula", _QUOTING) from None


def _variables(node: ast.expr, known: Sequence[str], categorical: bool = False) -> list[tuple[str, bool]]:
    match node:
        case ast.Name(id=name) | ast.Call(func=ast.Name(id="Q"), args=[ast.Constant(value=str(name))], keywords=[]):
            if name not in known:
                raise PdevdbError(f"The formula names {name!r}, which this study lacks", f"It has: {', '.join(known)}.")
            return [(name, categorical)]
        case ast.Constant():
            return []
        case ast.Call(func=function, args=arguments, keywords=keywords) if _is_allowed(function):
            if ast.unparse(function).removeprefix("np.") in FUNCTIONS and (keywords or len(arguments) != 1):
                # numpy would take a second one for the place to write to, and overwrite that variable
                raise PdevdbError(
                    f"{ast.unparse(node)} must have one argument", "For base 2, write I(log(x) / log(2))."
                )
            as_levels = ast.unparse(function) == "C" and bool(arguments) and not isinstance(arguments[0], ast.Compare)
            parts = [*arguments, *(keyword.value for keyword in keywords)]
            return [variable for part in parts for variable in _variables(part, known, as_levels)]
        case ast.BinOp(left=ast.Constant(), op=ast.BitOr()):
            raise PdevdbError("A formula has no random effects", "Add `+ lemma`. The errors already allow for lemmas.")
        case ast.BinOp(op=ast.MatMult()):
            pass  # a sum over the rows, which would count a folded row once
        case ast.UnaryOp(operand=operand):
            return _variables(operand, known)
        case ast.BinOp(left=left, right=right) | ast.Compare(left=left, comparators=[right]):
            if found := _variables(left, known) + _variables(right, known):  # 9**9**9 alone would never finish
                return found
    raise PdevdbError(
        f"A formula cannot hold {ast.unparse(node)!r}",
        f"It may use variables, arithmetic and {', '.join((*FUNCTIONS, *_OTHER_FUNCTIONS, 'Q'))}. {_QUOTING}",
    )


def _is_allowed(function: ast.expr) -> bool:
    return ast.unparse(function) in (*FUNCTIONS, *_OTHER_FUNCTIONS, *(f"np.{name}" for name in FUNCTIONS))
