from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.utils.translation import gettext_lazy as _

from lessons.accounts.models import User

admin.site.site_header = admin.site.site_title = _("Feedloop admin")


@admin.register(User)
class UserAdmin(DjangoUserAdmin):
    list_display = ["username", "is_teacher", "is_superuser", "is_active", "last_login"]
    fieldsets = [
        (None, {"fields": ["username", "password"]}),
        (_("Roles"), {"fields": ["is_active", "is_teacher", "is_staff", "is_superuser", "groups"]}),
    ]
