"""The shipped assumptions of the loop lab."""

from typing import Any

from django.utils.translation import gettext_noop as _

LOOP_ASSUMPTIONS: dict[str, dict[str, Any]] = {
    "fixed-tastes": {
        "title": _("Tastes are fixed"),
        "label": _("Fixed tastes"),
        "claim": _("Nothing that a viewer is shown changes what they like, unless you turn on taste drift."),
        "reason": _("Any narrowing that you see then comes from the recommender alone."),
        "limits": _(
            "Real tastes grow and fade. With fixed tastes, a run says nothing about minds being narrowed."
        ),
        "link": "/lab/presets/taste-drift/",
        "link_label": _("Let tastes drift"),
    },
    "independent-responses": {
        "title": _("Each response is a fresh roll of the dice"),
        "label": _("Independent responses"),
        "claim": _(
            "A viewer answers each video on its own, and nobody gets bored of a repeat. Its place in the "
            "slate does not matter, unless you turn on attention decay."
        ),
        "reason": _(
            "One chance for each viewer and video keeps the truth simple enough to compare with what the "
            "rule believes."
        ),
        "limits": _("People look at the top first, have limited time, and tire of seeing the same thing."),
        "link": "/lab/presets/attention/",
        "link_label": _("Let attention fade down the slate"),
    },
    "group-only": {
        "title": _("The group is all that the recommender knows"),
        "label": _("Only the group is known"),
        "claim": _(
            "Each viewer is put in one group, by the topic that they chose most at the start. The group "
            "never changes."
        ),
        "reason": _("A few groups make a table of beliefs that fits on one page."),
        "limits": _(
            "Viewers in a group differ. Real systems know far more about each person, and keep updating it."
        ),
    },
    "prior": {
        "title": _("Every estimate starts from a prior"),
        "label": _("The prior"),
        "claim": _(
            "Before any evidence, each video gets the same small number of imagined impressions and "
            "interactions."
        ),
        "reason": _("Otherwise one lucky or unlucky impression would decide a video’s fate."),
        "limits": _(
            "The numbers were chosen, not measured. Another prior changes which videos the narrow rule tries."
        ),
        "link": "/lab/presets/prior/",
        "link_label": _("Try other priors"),
    },
    "instant-updates": {
        "title": _("The log is updated after each viewer"),
        "label": _("Instant updates"),
        "claim": _("Viewers take turns, and each response counts at once towards the next viewer’s slate."),
        "reason": _("It is the tightest loop there can be, and it needs no schedule for training."),
        "limits": _("Real systems serve many people at once, and often learn hours or days later."),
    },
    "one-shift": {
        "title": _("The world changes once, unannounced"),
        "label": _("One shift"),
        "claim": _("At one moment, one video becomes much more appealing. No rule is told."),
        "reason": _("It gives exploring something to find, so that its cost and its gain can both be seen."),
        "limits": _(
            "Real interest changes all the time, up and down. How well exploring pays depends heavily on "
            "this one choice."
        ),
        "link": "/lab/presets/no-shift/",
        "link_label": _("Run without the shift"),
    },
    "interactions-not-satisfaction": {
        "title": _("Interactions are not satisfaction"),
        "label": _("Interactions are not satisfaction"),
        "claim": _("We count interactions for each viewer. More of them is better for the platform."),
        "reason": _("They are what a log can count, and what these rules are built to raise."),
        "limits": _(
            "The model has no enjoyment, learning or well-being in it, so it cannot say which rule is "
            "better for people."
        ),
    },
}
