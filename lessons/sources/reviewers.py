"""The reviewer role: the admin's sources and assumptions, and nothing else."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import transaction

from lessons.accounts.models import User
from lessons.accounts.services import add_teacher

GROUP = "Reviewers"
PERMISSION = "sources.review_entry"


def install_reviewer_group() -> Group:
    create_permissions(apps.get_app_config("sources"), verbosity=0)
    group, _created = Group.objects.get_or_create(name=GROUP)
    group.permissions.add(Permission.objects.get(content_type__app_label="sources", codename="review_entry"))
    return group


@transaction.atomic
def add_reviewer(*, name: str, password: str | None = None) -> User:
    user = add_teacher(name=name, password=password)
    user.is_teacher, user.is_staff = False, True
    user.save()
    user.groups.add(install_reviewer_group())
    return user
