"""The colours of every picture. Pictures bring their own white ground, so they suit any theme."""

from ..tokens import ONE, TWO

PAPER = "#ffffff"
INK = "#1f2933"
MUTED = "#56626f"
GRID = "#9aa5b1"
FAINT = "#eceff2"

# Blue, vermilion and green from the Okabe–Ito palette, darkened to be legible as text.
BLUE = "#0065a3"
ORANGE = "#bf4f00"
GREEN = "#007a58"
TOKEN_COLOURS = {ONE: BLUE, TWO: ORANGE}

# Backgrounds for squares.
YELLOW_TINT = "#ffe9a0"
GREEN_TINT = "#c8ecd9"
BLUE_TINT = "#d3e8f7"
ORANGE_TINT = "#fbdcc4"

# A position's value for X: who wins with best play.
VALUE_TEXTS = {1: "+1", 0: "0", -1: "−1", None: "?"}
VALUE_MEANINGS = {1: "X wins", 0: "a draw", -1: "O wins", None: "not proved in time"}
VALUE_TINTS = {1: BLUE_TINT, 0: FAINT, -1: ORANGE_TINT, None: PAPER}
