"""Synthesise missing logs: choose curves, validate, train, and fill a new well."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
