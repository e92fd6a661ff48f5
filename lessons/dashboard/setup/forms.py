from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import formats, timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from lessons.course.path import PERIODS, STEPS
from lessons.rooms.models import Depth, Room

NAME_LENGTH = 100


class NewRoomForm(forms.Form):
    """Valid as it stands, so that one click makes a room."""

    name = forms.CharField(label=_("Room name"), max_length=NAME_LENGTH, required=False)
    start = forms.ChoiceField(label=_("Steps"), required=False)

    def __init__(self, data: Any, earlier: Sequence[Room]) -> None:
        super().__init__(data)
        self.default_name = gettext("Class of %s") % formats.date_format(timezone.localdate(), "j F")
        self.fields["name"].widget.attrs["placeholder"] = self.default_name
        self.starts: dict[str, tuple[str, dict[str, Any]]] = {"": (gettext("The whole lesson"), {})}
        for period in PERIODS:
            title = gettext("Period %(number)s: %(title)s") % {"number": period.number, "title": period.title}
            self.starts[str(period.number)] = (title, {"steps": [step.slug for step in period.steps]})
        for room in earlier:
            self.starts[str(room.pk)] = (gettext("The same as in “%s”") % room.name, {"like": room})
        choices = [(key, title) for key, (title, _setup) in self.starts.items()]
        self.fields["start"].choices = choices  # type: ignore[attr-defined]

    @property
    def wishes(self) -> dict[str, Any]:
        _title, setup = self.starts[self.cleaned_data["start"]]
        return {"name": self.cleaned_data["name"] or self.default_name, **setup}


class SetupForm(forms.Form):
    name = forms.CharField(label=_("Room name"), max_length=NAME_LENGTH)
    depth = forms.ChoiceField(
        label=_("Reading depth"),
        choices=Depth,
        help_text=_("Explore uses whole numbers; In depth uses fractions. Each student can still switch."),
    )
    steps = forms.MultipleChoiceField(
        choices=[(slug, step.title) for slug, step in STEPS.items()],
        error_messages={"required": _("Choose at least one step.")},
    )
