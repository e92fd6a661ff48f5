"""What reviewers do to an entry, without the ceremony."""

from lessons.sources import services
from lessons.sources.loading import load_standings

SIGNED = {"name": "Test Reviewer", "expertise": "Statistics", "declared": True}


def standing(slug="gate"):
    return load_standings(slug=slug)[0]


def edit(user, slug="gate", **changes):
    content = standing(slug).current.content | (changes or {"claim": "An edited claim."})
    return services.revise(user=user, slug=slug, content=content)


def publish(user, slug="gate", number=None):
    services.publish(user=user, slug=slug, number=number or standing(slug).current.number)


def judge(user, verdict="approve", slug="gate", **findings):
    number = standing(slug).current.number
    return services.review(
        user=user, slug=slug, number=number, verdict=verdict, **{"note": "Read."} | findings
    )
