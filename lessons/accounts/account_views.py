"""One's own account, and the admin's page of everybody's. A new secret is shown only once."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lessons.accounts import invitations, services
from lessons.accounts.authentication import current_account, current_admin
from lessons.accounts.forms import ChangePasswordForm, InvitationForm, TokenForm
from lessons.accounts.links import password_path, private_url
from lessons.accounts.models import User
from lessons.base.refusals import Refusal


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user, token = current_account(request), None
    token_form = TokenForm(request.POST if "label" in request.POST else None)
    password_form = ChangePasswordForm(request.POST if "current" in request.POST else None)
    if token_form.is_valid():
        token, token_form = services.issue_token(user=user, **token_form.cleaned_data), TokenForm()
    if password_form.is_valid():
        try:
            services.change_password(
                user=user,
                current=password_form.cleaned_data["current"],
                new=password_form.cleaned_data["new"],
            )
            update_session_auth_hash(request, user)
            messages.success(request, _("Your password is changed, and other browsers are signed out."))
            return redirect("accounts:account")
        except Refusal as refusal:
            password_form.add_error(None, refusal.message)
    context = {
        "token": token,
        "tokens": user.tokens.order_by("pk"),
        "token_form": token_form,
        "password_form": password_form,
    }
    return render(request, "accounts/account.html", context)


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    services.revoke_token(user=current_account(request), token_id=token_id)
    messages.success(request, _("The token is revoked."))
    return redirect("accounts:account")


@login_required
def people(request: HttpRequest) -> HttpResponse:
    admin, form = current_admin(request), InvitationForm(request.POST or None)
    if form.is_valid():
        return _people_page(
            request, link=private_url(invitations.invite(admin=admin, **form.cleaned_data), request)
        )
    return _people_page(request, form=form)


@login_required
@require_POST
def withdraw_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    current_admin(request)
    invitations.withdraw_invitation(invitation_id=invitation_id)
    return redirect("accounts:people")


@login_required
@require_POST
def password_link(request: HttpRequest, user_id: int) -> HttpResponse:
    current_admin(request)
    owner = get_object_or_404(User, pk=user_id, is_active=True)
    return _people_page(request, link=private_url(password_path(owner), request), owner=owner)


def _people_page(request: HttpRequest, **context: object) -> HttpResponse:
    lists = {
        "invitations": invitations.open_invitations(),
        "accounts": User.objects.order_by(Lower("username")),
    }
    return render(request, "accounts/people.html", {"form": InvitationForm(), **lists, **context})
