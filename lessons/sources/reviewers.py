"""What the reviewers' group may do: the admin's sources and assumptions, and nothing else."""

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission

from lessons.accounts.models import REVIEWERS

PERMISSION = "sources.review_entry"


def install_reviewer_group() -> None:
    create_permissions(apps.get_app_config("sources"), verbosity=0)
    group, _created = Group.objects.get_or_create(name=REVIEWERS)
    group.permissions.add(Permission.objects.get(content_type__app_label="sources", codename="review_entry"))
