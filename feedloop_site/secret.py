"""The installation's private key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path


def load_secret_key(path: Path) -> str:
    """Read the key, making it first if there is none. Only the owner can read the file."""
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()
