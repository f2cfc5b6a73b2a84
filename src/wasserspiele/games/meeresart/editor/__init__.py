"""The editor: what the server says about a draft, and the page that draws it."""
