"""Made-up logs with the columns of the Open Bandit release."""

from datetime import UTC, datetime, timedelta
from random import Random

HEADER = ",timestamp,item_id,position,click,propensity_score," + ",".join(
    [*(f"user_feature_{n}" for n in range(4)), *(f"user-item_affinity_{n}" for n in range(80))]
)
FEATURES = ",".join([*["0123456789abcdef" * 2] * 4, *["0.0"] * 80])
START = datetime(2019, 11, 24, microsecond=1, tzinfo=UTC)


def log_lines(impressions):
    """From (seconds after the start, item, position, click, propensity)."""
    yield f"{HEADER}\n"
    for index, (seconds, item, position, click, propensity) in enumerate(impressions):
        moment = START + timedelta(seconds=seconds)
        yield f"{index},{moment},{item},{position},{click},{propensity},{FEATURES}\n"


def random_impressions(rows):
    """Over one week, with a propensity that varies by row."""
    chance = Random(rows)
    for row in range(rows):
        item, position, click = chance.randrange(80), chance.randint(1, 3), int(chance.random() < 0.004)
        yield row * 7 * 86_400 // rows, item, position, click, round(chance.random(), 6)
