"""The tagging page: a small server on this computer alone, which calls only the API."""
