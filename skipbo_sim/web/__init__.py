"""The card table in the browser: a small server, and the page in `static/`."""
