"""Workbooks for people to fill in: what each is asked, the entries that it shows, its look, and its file."""
