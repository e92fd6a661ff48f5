"""The lesson: rooms, feeds, the course, the lab and its sources."""
