"""Boards as SVG, words as HTML, and the colours that they share with the figures."""
