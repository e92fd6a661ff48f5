"""Backups: one zip file that restores into SQLite or PostgreSQL, whichever it came from.

It holds a manifest (applied migrations, columns and row counts), the secret key, and a file of JSON lines
for each table. The tables are read from the migrations, so a new model needs nothing here.
"""
