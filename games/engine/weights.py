"""An evaluation's weights slide from an early set to a late one, as the game goes on."""

from collections.abc import Iterable, Mapping, Sequence

LAST_STAGE = 30

#: For each feature of a position, its early and its late weights. A pip is worth 100.
Weights = Mapping[str, tuple[Sequence[int], Sequence[int]]]


def packed(weights: Iterable[float]) -> bytes:
    """For `games.engine.bits.weight`. Compiled code reads bytes far quicker than a list."""
    return bytes(round(weight) + 128 for weight in weights)


def by_stage(weights: Weights) -> list[bytes]:
    """For each stage, all the weights in their order."""
    pairs = [pair for early, late in weights.values() for pair in zip(early, late, strict=True)]
    return [
        packed(early + (late - early) * stage / LAST_STAGE for early, late in pairs)
        for stage in range(LAST_STAGE + 1)
    ]


def blank(stages: Iterable[bytes]) -> list[bytes]:
    """As many weights, all 0, so that only the score counts."""
    return [packed([0] * len(stage)) for stage in stages]
