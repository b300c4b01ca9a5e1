"""Known kinds of mistake. Each is recognised by behaviour; in doubt, none is named."""
