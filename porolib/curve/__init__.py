"""From plugs to a porosity curve: the physics and the rules around the default model."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
