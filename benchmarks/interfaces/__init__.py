"""Every page, endpoint and command, on a small and a ten times larger input. Importing it sets Django up."""

import os

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
