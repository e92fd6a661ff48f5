from functools import cache

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):
    """Hashed and compressed static files, with the imports between script modules rewritten to match."""

    support_js_module_import_aggregation = True

    def __init__(self) -> None:
        super().__init__()
        # A page asks for dozens of addresses, and the manifest is fixed once the server runs.
        self.url = cache(self.url)  # type: ignore[has-type]
