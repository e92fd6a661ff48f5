"""The lesson on paper: a pack for each pair, and the plan and answer key for their teacher."""
