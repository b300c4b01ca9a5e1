"""Cases in, a verdict out."""
