"""What spans the other subjects: joining, what teachers see and export, and purging."""
