"""Printed tests, a different one for each student. The command and the desk both use this."""
