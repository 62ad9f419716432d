"""A play-by-mail engine. `pbm.api` is the only Python interface on offer."""
