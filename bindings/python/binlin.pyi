from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict, final, type_check_only

__all__ = [
    "Error",
    "GrammarError",
    "InputError",
    "InputWarning",
    "ModelError",
    "Phrase",
    "Realization",
    "Realizer",
    "Word",
    "__version__",
    "languages",
    "read_references",
    "score",
]
__version__: str

_Path: TypeAlias = str | PathLike[str]
_Input: TypeAlias = Mapping[str, Any] | str
_Span: TypeAlias = tuple[int, int]
_Kind: TypeAlias = Literal["text", "tokens", "words", "lemmas"]

class Error(Exception):
    """The base of binlin's exceptions."""

class InputError(Error):
    """A plan, a tree, a lexicon or an option is at fault."""

class ModelError(Error):
    """A model is missing or damaged, or lacks a stage."""

class GrammarError(Error):
    """A grammar's folder cannot be read, or breaks the notation."""

class InputWarning(UserWarning):
    """Something in the input has no effect on the text."""

@final
class Word:
    @property
    def id(self) -> str | None: ...
    @property
    def lemma(self) -> str: ...
    @property
    def form(self) -> str: ...
    @property
    def upos(self) -> str: ...
    @property
    def feats(self) -> dict[str, str]: ...
    @property
    def head(self) -> int | None: ...
    @property
    def deprel(self) -> str: ...
    @property
    def position(self) -> int: ...
    @property
    def span(self) -> _Span: ...
    @property
    def source(self) -> Literal["user", "attested", "guessed"]: ...
    @property
    def added(self) -> bool: ...

@final
class Phrase:
    @property
    def id(self) -> str: ...
    @property
    def span(self) -> _Span: ...
    @property
    def pieces(self) -> list[_Span]: ...

@final
class Realization:
    @property
    def text(self) -> str: ...
    @property
    def score(self) -> float: ...
    @property
    def words(self) -> list[Word]: ...
    @property
    def phrases(self) -> list[Phrase]: ...
    def span(self, id: str) -> _Span | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def line(self, kind: _Kind) -> str: ...
    def to_html(self, links: dict[str, str] | None = None) -> str: ...
    def to_markdown(self, links: dict[str, str] | None = None) -> str: ...

@final
class Realizer:
    def __new__(
        cls,
        language: str | None = None,
        *,
        model: _Path | None = None,
        grammar: _Path | None = None,
        lexicon: _Path | Sequence[Mapping[str, Any]] | None = None,
        style: Literal["edited", "corpus"] = "edited",
        search: Literal["best", "insertion", "easy-first", "votes"] | None = None,
        projective: bool = False,
        contractions: bool = False,
        oxford_comma: bool = False,
    ) -> Realizer: ...
    @property
    def metadata(self) -> dict[str, Any]: ...
    def realize(self, input: _Input) -> Realization: ...
    def realize_batch(self, inputs: Iterable[_Input]) -> list[Realization]: ...
    def realize_conllu(self, text: str) -> list[Realization]: ...
    def realize_file(self, path: _Path) -> list[Realization]: ...
    def n_best(self, input: _Input, count: int) -> list[Realization]: ...
    def inflect(self, lemma: str, upos: str, feats: Mapping[str, str | int] | str) -> str: ...

@type_check_only
class _Scores(TypedDict):
    bleu: float
    nist: float
    dist: float
    exact: float
    char_dist: float
    cider: float
    sentences: int

def languages() -> list[str]: ...
def score(outputs: Sequence[str], references: Sequence[str], *, cased: bool = False) -> _Scores: ...
def read_references(path: _Path, kind: _Kind) -> list[str]: ...
