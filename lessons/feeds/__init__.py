"""Feed sessions, their append-only history, and the two phones on a page."""
