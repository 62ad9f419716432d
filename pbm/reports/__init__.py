"""Status, export and the web pages. They only read."""
