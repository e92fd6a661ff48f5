from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.utils.translation import gettext_lazy as _

from lessons.accounts.models import ApiToken, Invitation, User


class NewAccountForm(UserCreationForm):
    class Meta:
        model = User
        fields = ["username"]
        labels = {"username": _("Sign-in name")}
        help_texts = {"username": _("Letters, digits and @ . + - _ with no spaces.")}


def _password_field(label: Any, autocomplete: str) -> forms.CharField:
    return forms.CharField(
        label=label, strip=False, max_length=1000, widget=forms.PasswordInput({"autocomplete": autocomplete})
    )


class ChangePasswordForm(forms.Form):
    current = _password_field(_("Current password"), "current-password")
    new = _password_field(_("New password"), "new-password")
    again = _password_field(_("New password again"), "new-password")

    def clean_again(self) -> str:
        if self.cleaned_data["again"] != self.data.get("new"):
            raise forms.ValidationError(_("The two new passwords differ."))
        return self.cleaned_data["again"]


class TokenForm(forms.ModelForm):
    class Meta:
        model = ApiToken
        fields = ["label"]
        labels = {"label": _("What the new token is for")}


class InvitationForm(forms.ModelForm):
    class Meta:
        model = Invitation
        fields = ["role", "note"]
        help_texts = {"note": _("Optional. Only admins see it.")}
