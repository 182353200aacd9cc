"""What a formula may say. Its terms are evaluated as Python, so only variables, arithmetic and a few functions pass."""

import ast
import keyword
import re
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
_QUOTING = "Write a name that has spaces or dots as Q('my column')."
_EXAMPLE = 'Write it as in R, such as --formula "rivalry ~ lemma" or --formula "score ~ (1|lemma) + (1|annotator)".'
_QUOTED = r""""[^"]*"|'[^']*'"""
_NAME = re.compile(rf"Q\(\s*(?P<quoted>{_QUOTED})\s*\)|\w+")
_FACTOR = rf"(?:Q\(\s*(?:{_QUOTED})\s*\)|\w+)"
# A random intercept that stands as a term of its own; or else quoted text, which is to stay as it is.
_INTERCEPT = re.compile(
    rf"(?<=[~+])\s*\(\s*1\s*\|\s*(?P<factor>{_FACTOR}(?:\s*[:/]\s*{_FACTOR})*)\s*\)(?=\s*(?:\+|$))|{_QUOTED}"
)
_SHORT_NAMES = {"kwic": "kwic_id", "KWIC": "kwic_id", "pattern": "pattern_id"}
_IDS_WITHIN_LEMMA = {"kwic_id", "pattern_id", "pattern_a", "pattern_b"}


@dataclass(frozen=True)
class Formula:
    text: str  # without the term `lemma` and the random intercepts
    with_lemmas: bool
    terms: list[list[tuple[str, bool]]]  # the response's and each term's variables, and whether C() wraps each
    factors: list[tuple[str, ...]]  # for each random intercept, the variables whose combinations are its levels

    @property
    def measure(self) -> str:
        """What a row is of: `score` if the response names it, and otherwise `rivalry`."""
        return "score" if any(name == "score" for name, _ in self.terms[0]) else "rivalry"

    @property
    def has_plain_response(self) -> bool:
        return self.text.startswith(f"{self.measure} ~")

    @property
    def names(self) -> list[str]:
        """Every variable that the formula names."""
        return self._names_in(self.terms)

    @property
    def variables(self) -> list[str]:
        """The variables whose single values the fit needs. Of a plain response, it needs only sums."""
        return self._names_in(self.terms[1:] if self.has_plain_response else self.terms)

    def _names_in(self, terms: list[list[tuple[str, bool]]]) -> list[str]:
        fixed = [name for term in terms for name, _ in term]
        random = [name for factor in self.factors for name in factor]
        return list(dict.fromkeys(fixed + random))


def spelled(name: str) -> str:
    """Return a variable's name as a formula must write it."""
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"Q({name!r})"


def parse_formula(text: str) -> Formula:
    text = _OF_R.sub(lambda match: _FOR_R.get(match[0], match[0]), text)
    if len(text) > MAX_LENGTH or text.count("*") >= MAX_JOINED or text.count("(") > 50:
        raise PdevdbError(
            f"The formula is too large: over {MAX_LENGTH} characters, 50 brackets or {MAX_JOINED - 1} stars"
        )
    if "~" not in text:
        text = f"rivalry ~ {text}"
    written = [match["factor"] for match in _INTERCEPT.finditer(text) if match["factor"]]
    factors = list(dict.fromkeys(factor for each in written for factor in _factors(each)))
    # patsy knows no random intercepts, so each becomes a term that is then taken away.
    fixed_part = _INTERCEPT.sub(lambda match: " _random_" if match["factor"] else match[0], text)
    try:
        model = ModelDesc.from_formula(f"{fixed_part} - _random_" if factors else fixed_part)
    except PatsyError as error:
        raise PdevdbError(f"Cannot read the formula: {error.message}", _EXAMPLE) from None
    if len(model.lhs_termlist) != 1 or INTERCEPT not in model.rhs_termlist:
        raise PdevdbError("A formula needs one response, left of the ~, and keeps its intercept", _EXAMPLE)

    others = [term for term in model.rhs_termlist if term.name() not in ("lemma", "C(lemma)")]
    with_lemmas = len(others) < len(model.rhs_termlist)
    if with_lemmas and factors:
        raise PdevdbError("Beside random intercepts, the lemmas must be one too", "Write (1|lemma) in place of lemma.")
    terms = [
        [variable for factor in term.factors for variable in _variables(_expression(factor.code))]
        for term in (*model.lhs_termlist, *others)
    ]
    right = " + ".join("1" if term == INTERCEPT else term.name() for term in others)
    return Formula(f"{model.lhs_termlist[0].name()} ~ {right}", with_lemmas, terms, factors)


def _factors(written: str) -> list[tuple[str, ...]]:
    """Return the factors of `a:b`, which is one, or of `a/b`, which is short for `a` and `a:b`."""
    factors = []
    names: set[str] = set()
    for match in _NAME.finditer(written):
        names.add(match["quoted"][1:-1] if match["quoted"] else _SHORT_NAMES.get(match[0], match[0]))
        if names & _IDS_WITHIN_LEMMA:  # KWIC 1 of one lemma has nothing to do with KWIC 1 of another.
            names.add("lemma")
        if not written[match.end() :].lstrip().startswith(":"):
            factors.append(tuple(sorted(names, key=lambda name: (name != "lemma", name))))
    return factors


def _expression(code: str) -> ast.expr:
    try:
        expression = ast.parse(code, mode="eval").body
    except SyntaxError:
        raise PdevdbError(f"Cannot read {code!r} in the formula", _QUOTING) from None
    if isinstance(expression, ast.BinOp) and isinstance(expression.op, ast.BitOr):
        raise PdevdbError(
            "Of random effects, a formula takes only intercepts", "Add each as a term of its own, as in + (1|lemma)."
        )
    return expression


def _variables(node: ast.expr, categorical: bool = False) -> list[tuple[str, bool]]:
    match node:
        case ast.Name(id=name) | ast.Call(func=ast.Name(id="Q"), args=[ast.Constant(value=str(name))], keywords=[]):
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
            parts = [*arguments, *(each.value for each in keywords)]
            return [variable for part in parts for variable in _variables(part, as_levels)]
        case ast.BinOp(op=ast.MatMult()):
            pass  # a sum over the rows, which would count a folded row once
        case ast.UnaryOp(operand=operand):
            return _variables(operand)
        case ast.BinOp(left=left, right=right) | ast.Compare(left=left, comparators=[right]):
            found = _variables(left) + _variables(right)
            if found:  # 9**9**9 alone would never finish
                return found
    raise PdevdbError(
        f"A formula cannot hold {ast.unparse(node)!r}",
        f"It may use variables, arithmetic and {', '.join((*FUNCTIONS, *_OTHER_FUNCTIONS, 'Q'))}. {_QUOTING}",
    )


def _is_allowed(function: ast.expr) -> bool:
    return ast.unparse(function) in (*FUNCTIONS, *_OTHER_FUNCTIONS, *(f"np.{name}" for name in FUNCTIONS))
