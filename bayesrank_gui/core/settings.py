"""Everything the user chooses about how to rank."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, SerializeAsAny, field_validator

from bayesrank_gui.core.estimate.methods import DEFAULT_METHOD, METHOD_BY_ID, METHODS
from bayesrank_gui.core.estimate.methods.base import Method, Options, OptionValue
from bayesrank_gui.core.estimate.scatter import LEAST_PHI
from bayesrank_gui.core.measures.base import Measure

Counting = Literal["latest", "together", "all"]
Ask = Literal["pick", "cut", "target", "outliers", "change"]
_DETAIL_OF: dict[Ask, str] = {"cut": "top", "target": "target", "change": "change_at"}
MOST_TOP, LEAST_HALF_LIFE = 1000, 0.01
_MOMENT = r"[0-9]{4}-[0-9]{2}-[0-9]{2}( [0-9]{2}:[0-9]{2}(:[0-9]{2})?)?"


class Settings(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True
    )

    method_id: str = DEFAULT_METHOD.id
    options_by_method: dict[str, SerializeAsAny[Options]] = {}
    lower_is_better: bool = False
    min_ratings: int = Field(0, ge=0, le=2_000_000_000)
    level: float = Field(0.95, ge=0.5, le=0.999)
    ask: Ask | None = None
    """The one question. With None, any cut, target and periods all apply."""
    top: int | None = Field(None, ge=1, le=MOST_TOP)
    """How many make the cut. None asks for no cut."""
    target: float | None = None
    """In the user's scale."""
    raters: bool | None = None
    """Whether to allow for harsh and lenient ones. None does so under the recommended method."""
    repeats: Counting | None = None
    """What one rater's several ratings of an item count as. With None, the table decides."""
    row_spread: bool | None = None
    """Whether to allow for added rows that differ more than luck explains. As for `raters`."""
    wild_values: bool | None = None
    """Whether to tame an amount that is far beyond all others. As for `raters`."""
    home: bool | None = None
    """Whether the first side of a game has an edge. With None, it has if the table shows one."""
    half_life: Annotated[float, Field(ge=LEAST_HALF_LIFE, le=1e6)] | Literal["auto"] | None = None
    """In days. With None, a rating counts the same at any age."""
    change_at: str | None = Field(None, pattern=rf"^([0-9]{{1,4}}|{_MOMENT})$")
    """The start, or the number, of the later of two periods to compare."""
    weights: dict[str, Annotated[float, Field(ge=0, le=1e6)]] = {}
    """By the criterion's name. Any other has 1."""
    disagreement: float | None = Field(None, ge=LEAST_PHI, le=1)
    """The φ to assume where the table holds no spread. None works it out from the averages."""

    @field_validator("method_id")
    @classmethod
    def _known_method(cls, method_id: str) -> str:
        if method_id not in METHOD_BY_ID:
            raise ValueError(f"the methods are {', '.join(METHOD_BY_ID)}")
        return method_id

    @field_validator("change_at")
    @classmethod
    def _real_day(cls, text: str | None) -> str | None:
        if text and not text.isdecimal():
            datetime.fromisoformat(text)
        return text

    @field_validator("options_by_method", mode="before")
    @classmethod
    def _options_for_every_method(cls, given: object) -> dict[str, Options]:
        if not isinstance(given, dict) or given.keys() - METHOD_BY_ID.keys():
            raise ValueError("options belong to known methods")
        return {m.id: m.options.model_validate(given.get(m.id, {})) for m in METHODS}

    @property
    def method(self) -> Method[Any]:
        return METHOD_BY_ID[self.method_id]

    @property
    def options(self) -> Options:
        return self.options_by_method[self.method_id]

    @property
    def percentile(self) -> float | None:
        return getattr(self.options, "percentile", None)

    @property
    def allows_for_raters(self) -> bool:
        """The other methods stay as published until the user says otherwise."""
        return self.method_id == DEFAULT_METHOD.id if self.raters is None else self.raters

    @property
    def repeat_counting(self) -> Counting | None:
        return self.repeats or (None if self.method_id == DEFAULT_METHOD.id else "all")

    @property
    def allows_for_row_spread(self) -> bool:
        return self.method_id == DEFAULT_METHOD.id if self.row_spread is None else self.row_spread

    @property
    def tames_wild_values(self) -> bool:
        return self.method_id == DEFAULT_METHOD.id if self.wild_values is None else self.wild_values

    def top_for(self, ranked_items: int) -> int:
        return self.top or (10 if ranked_items >= 30 else 3)

    def changed(self, **changes: object) -> "Settings":
        """A validated copy."""
        return self.model_validate({**dict(self), **changes})

    def suited_to(self, measure: Measure) -> "Settings":
        """A method that does not suit the scale gives way to the default."""
        return (
            self.changed(method_id=DEFAULT_METHOD.id) if self.method.unsuitable(measure) else self
        )

    def in_force(self) -> "Settings":
        """Without the details of other questions, which are only kept for going back to them."""
        idle = {detail: None for ask, detail in _DETAIL_OF.items() if ask != self.ask}
        return self.model_copy(update=idle) if self.ask else self

    def asking(self, ask: Ask, detail: object) -> "Settings":
        """A cut, a target or two periods. With no detail, that question is taken back."""
        rest = None if self.ask == ask else self.ask
        return self.changed(ask=rest if detail is None else ask, **{_DETAIL_OF[ask]: detail})

    def mirrored(self) -> "Settings":
        """The same choices, for the share of no in place of the share of yes."""

        def turned(share: float | None) -> float | None:
            return None if share is None else round(1 - share, 14)

        options = {
            method: own.model_copy(
                update={
                    name: turned(getattr(own, name))
                    for name, control in own.controls().items()
                    if control.kind == "rating"
                }
            )
            for method, own in self.options_by_method.items()
        }
        flipped = {"lower_is_better": not self.lower_is_better, "target": turned(self.target)}
        return self.model_copy(update={**flipped, "options_by_method": options})

    def without_units(self) -> "Settings":
        """Less whatever was given in the measure's units."""
        options = {
            method: own.model_dump(exclude=_in_units(own))
            for method, own in self.options_by_method.items()
        }
        return self.asking("target", None).changed(disagreement=None, options_by_method=options)

    def with_options(self, changes: Mapping[str, OptionValue]) -> "Settings":
        return self._with(self.options.changed(changes))

    def with_moved(self, name: str, value: float, in_effect: Mapping[str, float]) -> "Settings":
        return self._with(self.options.moved(name, value, in_effect))

    def _with(self, options: Options) -> "Settings":
        return self.changed(options_by_method={**self.options_by_method, self.method_id: options})


def _in_units(options: Options) -> set[str]:
    return {name for name, each in options.controls().items() if each.kind in ("rating", "spread")}
