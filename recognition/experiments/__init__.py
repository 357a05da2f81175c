"""The experiments of both theses, on any set of faces."""
