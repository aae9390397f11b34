"""What the program's code shows without being run: who calls whom, and what may learn a tree."""

from __future__ import annotations

import dis
import inspect
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import combinations
from operator import attrgetter
from types import CodeType, ModuleType
from typing import Any

from ..errors import CannotTellError
from ..scores import is_another_score, speaks_of_gain_or_entropy
from .documented import is_named_as_documented
from .load import Program
from .logarithms import LOGARITHMS
from .switches import Switches

PREDICTS = re.compile(
    r"predi|classif(y|ic)|clasific|evaluate|decide|infer|walk|travers|^query|guess|^__call__$", re.I
)
_LEARNS = re.compile(r"id3|fit|train|learn|build|grow|induc|tree|constru|generat|set_?up", re.I)
_OF_ENTROPY = {*LOGARITHMS, "entropy"}
_OF_LOTS = {"shuffle", "sample", "permutation", "train_test_split", "KFold", "StratifiedKFold"}
_OF_CHANCE = {*_OF_LOTS, "random", "randint", "randrange", "choice", "uniform"}
_SCORE_PARAMETER = re.compile(
    r"method|measure|heuristic|criterion|fitness|purity|gain$|func$", re.I
)
# Trying a function means calling it, so those that are plainly for something else are left alone.
_OTHER_JOB = re.compile(
    r"print|plot|draw|show|display|visual|render|export|dump|save|store|write|load|read_|remove|"
    r"delete|^(?!.*(with|no_?prun|unprun)).*prun|accura|error|score|count|forest|valid|^test|"
    r"test_?split|^main$|^is_?leaf|report|config|"
    r"^(?!.*(tree|id3|learn|build|fit)).+train(ing)?_?(set|data)$|^__\w+__$",
    re.I,
)
_SELDOM_LEARNS = re.compile(r"entropy|gain|depth", re.I)


@dataclass(frozen=True)
class Entry:
    """Something that may learn a tree: a function, a class, or a class and one of its methods."""

    name: str
    callee: Any
    method: str = ""

    @property
    def path(self) -> str:
        """As a user names it."""
        return f"{self.name}.{self.method}" if self.method else self.name

    @property
    def functions(self) -> list[Any]:
        if not inspect.isclass(self.callee):
            return [self.callee]
        names = ["__init__", "__post_init__", self.method]
        return [getattr(self.callee, name) for name in names if hasattr(self.callee, name)]

    @property
    def is_named_for_learning(self) -> bool:
        return bool(_LEARNS.search(_as_written(self.method) or self.name))

    @property
    def is_a_wrapper(self) -> bool:
        """Was it written for id3check?"""
        return not inspect.isclass(self.callee) and is_named_as_documented(
            parameters_of(self.callee)
        )

    @property
    def takes_a_score(self) -> bool:
        names = (one.name for function in self.functions for one in parameters_of(function))
        return self.is_named_for_learning and any(map(_SCORE_PARAMETER.search, names))

    @property
    def starts(self) -> set[CodeType]:
        """The code that a call enters."""
        return set(filter(None, map(_code_of, self.functions)))

    @property
    def words(self) -> list[str]:
        """The names and the texts in the code that a call enters."""
        found = (it for code in self.starts for it in [*code.co_names, *code.co_consts])
        return [word for word in found if isinstance(word, str)]

    @property
    def code(self) -> CodeType | None:
        """That which is to do the learning."""
        return _code_of(self.functions[-1])


class Survey:
    def __init__(self, program: Program) -> None:
        self.program = program
        self._by_name: dict[str, set[CodeType]] = {}
        """The code for which `name`, or `.name` as an attribute, may stand."""
        for module in program.modules:
            for name, member in vars(module).items():
                if not self.is_own(member):
                    continue
                start = member.__init__ if inspect.isclass(member) else member
                self._add(name, start)
                if module is not program.module:
                    self._add(f".{name}", start)
                for method in methods_of(member) if inspect.isclass(member) else []:
                    self._add(f".{method}", getattr(member, method))

    @cached_property
    def switches(self) -> Switches:
        return Switches(self.program)

    def _add(self, name: str, function: Any) -> None:
        code = _code_of(function)
        if code and self.program.own.has(code.co_filename):
            self._by_name.setdefault(name, set()).add(code)

    def is_own(self, member: Any) -> bool:
        if inspect.isclass(member):
            return any(member.__module__ == module.__name__ for module in self.program.modules)
        code = _code_of(member) if inspect.isfunction(member) else None
        return code is not None and self.program.own.has(code.co_filename)

    def is_defined_in(self, module: ModuleType, member: Any) -> bool:
        return self.is_own(member) and member.__module__ == module.__name__

    def entries(self, name: str | None) -> list[Entry]:
        """Those of one name, or else the file's. Callers come before what they call."""
        module = self.program.module
        if name:
            found = self._entries_of(name, self._member(name))
        else:
            members = {
                member: name
                for name, member in reversed(vars(module).items())
                if self.is_defined_in(module, member)
            }
            found = [
                entry
                for member, name in reversed(members.items())
                for entry in self._entries_of(name, member)
                if self._may_learn(entry.method or name, entry.code)
                and not re.search("regress|forest", name, re.I)
            ]
        # Others are left alone if any takes a logarithm, unless their score is an argument.
        if any(self.names_used(entry) & _OF_ENTROPY for entry in found):
            found = [
                it
                for it in found
                if it.is_a_wrapper or it.takes_a_score or self.names_used(it) & _OF_ENTROPY
            ]
        if learners := [it for it in found if not self._is_an_experiment(it)]:
            found = learners
        found = [it for it in found if not any(self._sets_up(other, it) for other in found)]
        found.sort(key=lambda it: (is_another_score(it.path), "id3" not in it.name.lower()))
        return sorted(found, key=lambda entry: sum(self.calls(other, entry) for other in found))

    def _is_an_experiment(self, entry: Entry) -> bool:
        """Does it ask for input, spoil the table at random, or only come upon a learner on its
        way to predictions?"""
        if entry.code is None or self.calls_itself(entry.code):
            return False
        if not entry.is_named_for_learning and _OF_CHANCE & set(entry.code.co_names):
            return True
        called = self._reached([entry.code])
        if any({"input", "raw_input"} & _names_read(code) for code in called):
            return True
        predicts = any(PREDICTS.search(code.co_name) for code in called)
        return predicts and not entry.is_named_for_learning

    def _sets_up(self, outer: Entry, inner: Entry) -> bool:
        """Does a method such as `fit` call the other, and set fields that the other needs?"""
        if not (inner.method and outer.callee is inner.callee and self.calls(outer, inner)):
            return False
        reached = self._reached([inner.code])
        fields = _stored([outer.code], "STORE_ATTR") - _stored(reached, "STORE_ATTR")
        return any(f".{field}" in _names_read(code) for field in fields for code in reached)

    def _member(self, name: str) -> Any:
        try:
            member = attrgetter(name)(self.program.module)
        except AttributeError as error:
            raise CannotTellError(f"AttributeError: {error}") from None
        if not callable(member):
            raise CannotTellError(f"{name} is neither a function nor a class.")
        return member

    def _entries_of(self, name: str, member: Any) -> list[Entry]:
        if not inspect.isclass(member):
            owner, _, method = name.rpartition(".")
            if owner and inspect.isclass(owning := attrgetter(owner)(self.program.module)):
                return [Entry(owner, owning, method)]
            return [Entry(name, member)]
        methods = [
            method
            for method in sorted(methods_of(member), key=lambda it: it not in ("fit", "train"))
            if self._may_learn(method, _code_of(getattr(member, method)))
            if not method.startswith("_") or self.is_own(getattr(member, method))
        ]
        entries = [Entry(name, member, method) for method in methods]
        alone = Entry(name, member)
        if not self._recurs(alone.code):
            return entries or [alone]
        if self.names_used(alone) & _OF_ENTROPY:  # then a method that merely recurs reads the tree
            entries = [entry for entry in entries if entry.is_named_for_learning]
        return [alone, *entries]

    def _may_learn(self, name: str, code: CodeType | None) -> bool:
        name = re.sub(r"classifier", "", _as_written(name), flags=re.I)
        if _OTHER_JOB.search(name):
            return False
        # No other job takes a logarithm at each level.
        if PREDICTS.search(name) or _SELDOM_LEARNS.search(name):
            names = {it for inner in self._reached([code]) for it in inner.co_names}
            if code is None or not names & _OF_ENTROPY:
                return False
            is_for_a_tree = "tree" in name.lower() and not PREDICTS.search(name)
            return self._recurs(code) if is_for_a_tree else self.calls_itself(code)
        return bool(_LEARNS.search(name)) or self._recurs(code)

    def _recurs(self, code: CodeType | None) -> bool:
        for inner in self._reached([code]):
            if inner.co_name in inner.co_freevars or self.calls_itself(inner):
                return True
        return False

    def calls_itself(self, code: CodeType) -> bool:
        return code in self._reached(self._called(code))

    def calls(self, caller: Entry, other: Entry) -> bool:
        """Does the first call the second, however indirectly, and not the other way round?"""
        return self.reaches(caller, other) and not self.reaches(other, caller)

    def reaches(self, caller: Entry, other: Entry) -> bool:
        """The same, whether or not the second calls back."""
        return other.code in self._reached([caller.code])

    def code_of(self, entry: Entry) -> set[CodeType]:
        """Its own, and all of the program's that it may call."""
        return self._reached(entry.starts)

    def names_used(self, entry: Entry) -> set[str]:
        """The global names and the attributes that its code mentions."""
        reached = self.code_of(entry)
        return {name for code in reached for name in code.co_names}

    def takes_a_logarithm(self, name: str) -> bool:
        """Does the program's function or method of that name, or anything that it calls?"""
        reached = self._reached(self._code_named(name))
        return any(LOGARITHMS & set(code.co_names) for code in reached)

    def serves_a_score(self, name: str) -> bool:
        """Does a function that is named for gain or entropy call the one of that name?"""
        own = self._code_named(name)
        scores = (codes for it, codes in self._by_name.items() if speaks_of_gain_or_entropy(it))
        return any(not own.isdisjoint(self._called(code)) for codes in scores for code in codes)

    def _code_named(self, name: str) -> set[CodeType]:
        """That of the functions and the methods."""
        return {*self._by_name.get(name, ()), *self._by_name.get(f".{name}", ())}

    def lacks_a_module(self, name: str | None) -> bool:
        """Does anything that may learn use a module that is not installed?"""
        return self.program.lacks_a_module and any(
            self.names_used(entry) & self.program.not_imported for entry in self.entries(name)
        )

    def draws_lots(self, entry: Entry) -> bool:
        """Does its code shuffle or sample?"""
        return not _OF_LOTS.isdisjoint(self.names_used(entry))

    def uses_chance(self, entry: Entry) -> bool:
        return not _OF_CHANCE.isdisjoint(self.names_used(entry))

    def constants(self, entry: Entry) -> list[object]:
        """The texts, numbers and tuples in its code, and in the global variables that it reads."""
        return [constant for group in self.constants_by_place(entry) for constant in group]

    def constants_by_place(self, entry: Entry) -> list[list[object]]:
        """Those of each function, and then those of the global variables, two at a time and all."""
        reached = self.code_of(entry)
        groups: list[list[object]] = [
            [constant for constant in code.co_consts if isinstance(constant, (str, int, tuple))]
            for code in sorted(reached, key=lambda code: (code.co_filename, code.co_firstlineno))
        ]
        values = [vars(self.program.module).get(name) for name in self.globals_read(entry)]
        texts = [value for value in values if isinstance(value, str)]
        lists = [tuple(it) for it in values if isinstance(it, (list, tuple))]
        groups += [[one, other] for one, other in combinations(texts, 2)]
        return [*groups, [*texts, *lists, *(value for value in values if type(value) is int)]]

    def globals_read(self, entry: Entry) -> list[str]:
        """By it, or by whatever may predict."""
        starts = list(entry.starts)
        for name, codes in self._by_name.items():
            if PREDICTS.search(name):
                starts += codes
        return _globals_in(self._reached(starts))

    def globals_read_by(self, entry: Entry) -> list[str]:
        """By it alone, and by what it calls."""
        return _globals_in(self.code_of(entry))

    def globals_set(self, entry: Entry) -> set[str]:
        return _stored(self._reached([entry.code]), "STORE_GLOBAL")

    def fields_set(self, entry: Entry) -> set[str]:
        """Of any object, and by its constructor too."""
        return _stored(self.code_of(entry), "STORE_ATTR")

    def globals_extended(self, entry: Entry) -> set[str]:
        """As in `found.append(node)`."""
        steps = [step for code in self.code_of(entry) for step in dis.get_instructions(code)]
        return {
            step.argval
            for step, following in zip(steps, steps[1:])
            if step.opname == "LOAD_GLOBAL" and following.argval in ("append", "extend", "insert")
        }

    def _called(self, code: CodeType) -> Iterator[CodeType]:
        yield from (inner for inner in code.co_consts if isinstance(inner, CodeType))
        for name in _names_read(code):
            yield from self._by_name.get(name, ())

    def _reached(self, starts: Any) -> set[CodeType]:
        reached: set[CodeType] = set()
        waiting = [code for code in starts if code]
        while waiting:
            code = waiting.pop()
            if code not in reached:
                reached.add(code)
                waiting += self._called(code)
        return reached


def _as_written(method: str) -> str:
    """Python puts the name of its class before that of a method such as `__split`."""
    return re.sub(r"^_[A-Za-z]\w*?(?=__)", "", method)


def methods_of(kind: type) -> list[str]:
    names = dict.fromkeys(name for base in kind.__mro__ for name in vars(base))
    return [name for name in names if _code_of(getattr(kind, name, None))]


def attributes_of(kind: type) -> set[str]:
    """Its fields and methods, as far as its code shows them."""
    fields = {*getattr(kind, "_fields", ()), *getattr(kind, "__annotations__", ())}
    fields.update(methods_of(kind))
    fields.update(_stored([_code_of(getattr(kind, "__init__", None))], "STORE_ATTR"))
    return {name for name in fields if not name.startswith("__")}


def parameters_of(callee: Any, skip_self: bool = False) -> list[inspect.Parameter]:
    try:
        parameters = list(inspect.signature(callee).parameters.values())
    except (TypeError, ValueError):
        return []
    named = [one for one in parameters if one.kind not in (one.VAR_POSITIONAL, one.VAR_KEYWORD)]
    if not named:  # `*data` alone takes the table
        named = [it for it in parameters if it.kind == it.VAR_POSITIONAL and "data" in it.name]
    return named[1:] if skip_self else named


def _stored(codes: Iterable[CodeType | None], operation: str) -> set[str]:
    steps = (step for code in codes if code for step in dis.get_instructions(code))
    return {step.argval for step in steps if step.opname == operation}


def _globals_in(codes: Iterable[CodeType]) -> list[str]:
    names = {name for code in codes for name in _names_read(code)}
    return sorted(name for name in names if not name.startswith("."))


@cache
def _names_read(code: CodeType) -> set[str]:
    """Global variables as `name`, and attributes as `.name`."""
    prefixes = {"LOAD_GLOBAL": "", "LOAD_ATTR": ".", "LOAD_METHOD": "."}
    steps = dis.get_instructions(code)
    return {prefixes[step.opname] + step.argval for step in steps if step.opname in prefixes}


def _code_of(function: Any) -> CodeType | None:
    if inspect.isclass(function) or not callable(function):
        return None
    code = getattr(inspect.unwrap(function), "__code__", None)
    return code if isinstance(code, CodeType) else None
