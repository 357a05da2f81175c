"""Starter profiles: settings and boards, no faces."""
