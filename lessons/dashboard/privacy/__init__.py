"""The public page that lists all that is stored about a student."""
