"""Steps 5 and 6 of the paper: finds each term's forms, and groups them into concepts."""
