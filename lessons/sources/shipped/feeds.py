"""The shipped assumptions of the two feeds."""

from typing import Any

from django.utils.translation import gettext_noop as _

FEED_ASSUMPTIONS: dict[str, dict[str, Any]] = {
    "invented-deck": {
        "title": _("The deck and the starting points are invented"),
        "label": _("Invented deck"),
        "claim": _(
            "We made up all the cards, and the points that both phones start with. They are nobody’s real "
            "history."
        ),
        "reason": _(
            "A small deck fits on a table, every sum can be checked by hand, and nobody has to say what "
            "they watch."
        ),
        "limits": _(
            "Real feeds choose among millions of items, with new ones all the time, and start out knowing "
            "nothing about you."
        ),
        "link": "/lesson/free-play/?look=cards&phone=left",
        "link_label": _("See the whole deck"),
    },
    "authored-tags": {
        "title": _("We wrote the tags"),
        "label": _("Authored tags"),
        "claim": _("Each card’s topics are tags that we chose. The feed knows nothing else about a card."),
        "reason": _("With the tags in plain sight, you can follow every score."),
        "limits": _(
            "Real tags can be wrong or missing, and many systems learn features that nobody has named."
        ),
        "link": "/lesson/free-play/?look=receipt&phone=left",
        "link_label": _("Follow the tags on a receipt"),
    },
    "match-scaling": {
        "title": _("Match is scaled to the top topic"),
        "label": _("Scaled match"),
        "claim": _(
            "We divide a card’s sum by the most that any card could get, so a match lies between nothing "
            "and full marks."
        ),
        "reason": _("Match and overlap must be on one scale before they can be weighed against each other."),
        "limits": _(
            "A match is no chance of liking. Another scale would keep the order of the matches, but could "
            "change what the Variety rule picks."
        ),
        "link": "/lesson/free-play/?look=receipt&phone=right",
        "link_label": _("Check the division on a receipt"),
    },
    "jaccard-overlap": {
        "title": _("Shared topics stand in for likeness"),
        "label": _("Overlap as likeness"),
        "claim": _(
            "Two cards are alike by the share of their topics that they have in common (the Jaccard index)."
        ),
        "reason": _("It takes only counting, so it works on paper."),
        "limits": _(
            "It is coarse. Two space cards count as the same, whatever their style, length or point of view."
        ),
        "link": "/lesson/free-play/?look=receipt&phone=right&slot=2",
        "link_label": _("See an overlap worked out"),
    },
    "teaching-weight": {
        "title": _("The weight λ is a teaching value"),
        "label": _("λ is a teaching value"),
        "claim": _(
            "We chose how the Variety rule weighs match against overlap. No real feed’s setting is behind it."
        ),
        "reason": _("At this weight the two phones differ from their very first offer."),
        "limits": _(
            "No weight is the right one. Real teams tune such settings by experiment, for aims that they "
            "choose."
        ),
        "link": "/lesson/free-play/?look=tradeoff&phone=right",
        "link_label": _("Compare every weight"),
    },
    "alphabetical-ties": {
        "title": _("Ties go to the earlier letter"),
        "label": _("Alphabetical ties"),
        "claim": _("When two cards score exactly the same, the one earlier in the alphabet wins."),
        "reason": _("With a declared rule, every screen and every worksheet gives the same answer."),
        "limits": _(
            "It favours early letters for no good reason. Real systems may break ties by chance, age or "
            "popularity."
        ),
        "link": "/lesson/free-play/?look=receipt&phone=left&slot=1",
        "link_label": _("See a tie being broken"),
    },
    "gate": {
        "title": _("The gate keeps only the best matches"),
        "label": _("The gate"),
        "claim": _(
            "Before ranking, a gate keeps the best-matching cards as candidates. No later step brings "
            "another card back."
        ),
        "reason": _("It shows, in small, that picking candidates and ordering them are separate steps."),
        "limits": _(
            "Real systems gather candidates in several ways at once, often with other scores than they rank "
            "by."
        ),
        "link": "/lesson/free-play/?look=cards&phone=right",
        "link_label": _("Narrow the gate and see which cards drop out"),
    },
    "watch-and-skip": {
        "title": _("Watch and skip mean what we declared"),
        "label": _("Watch and skip"),
        "claim": _(
            "A watch adds the card’s tokens to the points. A skip leaves the points alone. Either takes the "
            "card out of the pool."
        ),
        "reason": _(
            "One simple rule for each lets you tell a change of points from a card leaving the pool."
        ),
        "limits": _(
            "Other apps may count a skip against a topic, or weigh seconds watched, likes and shares."
        ),
        "link": "/lesson/free-play/?look=history&phone=right",
        "link_label": _("Watch a card, skip another, and compare"),
    },
    "display-changes-nothing": {
        "title": _("Showing a card changes nothing"),
        "label": _("Showing changes nothing"),
        "claim": _("A card that is offered and passed over stays in the pool, with the same match."),
        "reason": _("Then every change in an offer comes from a move that you can name."),
        "limits": _(
            "Real feeds may learn from what you scroll past, and seeing something often may change how you "
            "feel about it."
        ),
        "link": "/lesson/free-play/?look=cards&phone=left",
        "link_label": _("Find the cards that were passed over"),
    },
    "invisible-reasons": {
        "title": _("The feed never sees a reason"),
        "label": _("Invisible reasons"),
        "claim": _(
            "The record says that a card was watched, never why. Fun and homework give the same update."
        ),
        "reason": _("A log holds what people did, not what they meant."),
        "limits": _(
            "Real systems may guess at reasons from the time, the device or a survey. A guess is still not "
            "the reason."
        ),
        "link": "/lesson/free-play/?look=story&phone=left",
        "link_label": _("Switch the viewer’s story"),
    },
    "no-shared-learning": {
        "title": _("No phone learns from another viewer"),
        "label": _("No learning across viewers"),
        "claim": _(
            "Each phone uses its own points only. This is content-based matching, not collaborative "
            "filtering."
        ),
        "reason": _("You can then trace an offer to one viewer’s own history."),
        "limits": _("Most real feeds also learn from people with a similar history."),
        "link": "/lab/",
        "link_label": _("See viewers share one log in the loop lab"),
    },
}
