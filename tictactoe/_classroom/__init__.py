"""Report cards and the round robin. Lessons reach these through `tictactoe.widgets`."""
