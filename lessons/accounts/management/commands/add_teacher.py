from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.utils.translation import gettext as _

from lessons.accounts.links import password_path, private_url
from lessons.accounts.models import User
from lessons.accounts.services import add_teacher, issue_token
from lessons.base.refusals import Refusal


class Command(BaseCommand):
    help = _("Make a teacher's account, and print the link that sets its password.")
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--admin", action="store_true", help=_("may also manage accounts and sources"))
        parser.add_argument("--token", action="store_true", help=_("print an API token as the last line"))

    def handle(self, *args: Any, name: str, admin: bool, token: bool, **options: Any) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", verbosity=0)
        try:
            user = add_teacher(name=name, admin=admin)
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal
        self.stdout.write(_("Added %s. This link sets the password, once, within three days:") % user)
        self.stdout.write(f"  {private_url(password_path(user))}")
        if token:
            self.stdout.write(issue_token(user=user))
