"""Settings, URLs and entry points. Nothing imports this package."""
