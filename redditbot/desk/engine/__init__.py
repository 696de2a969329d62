"""The part of the desk that runs in the browser. It answers the page's requests."""
