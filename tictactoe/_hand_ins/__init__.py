"""Other people's files: whose they are, the sandbox that runs them, and their tournament."""
