"""Every change to a tournament: verb-first functions that check, write and log in one transaction."""
