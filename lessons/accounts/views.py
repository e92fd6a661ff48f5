from django.contrib.auth import login
from django.contrib.auth.views import PasswordResetConfirmView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from lessons.accounts.forms import NewAccountForm
from lessons.accounts.links import first_admin_path
from lessons.accounts.services import add_teacher
from lessons.base.refusals import Refusal

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"


def set_up_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if not constant_time_compare(request.path, first_admin_path() or ""):
        raise Refusal(_("This link has been used, or is not this site's. Sign in instead."), status=404)
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        user = add_teacher(
            name=form.cleaned_data["username"], password=form.cleaned_data["password1"], admin=True
        )
        login(request, user, PASSWORD_BACKEND)
        return redirect("dashboard:rooms")
    return render(request, "accounts/setup.html", {"form": form})


class SetPasswordView(PasswordResetConfirmView):
    template_name = "accounts/set_password.html"
    post_reset_login = True
    post_reset_login_backend = PASSWORD_BACKEND
    success_url = reverse_lazy("dashboard:rooms")
