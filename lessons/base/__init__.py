"""What every subject shares: the page frame, the design system, refusals and append-only tables."""
