"""Mark a class's hand-ins. The command and the teacher's desk both use this."""
