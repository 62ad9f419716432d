"""The built-in games. Each uses `pbm.api` alone."""
