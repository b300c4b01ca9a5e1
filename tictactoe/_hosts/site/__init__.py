"""The course as a static site, in which JupyterLite runs Python in the learner's browser."""
