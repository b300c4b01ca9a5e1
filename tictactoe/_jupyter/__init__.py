"""Start JupyterLab on the lessons."""
