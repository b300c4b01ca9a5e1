"""Where lessons run: the launcher, our server, its kernels and the static site."""
