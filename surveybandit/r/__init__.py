"""R from Python, through rpy2 (the extra ``r``), and the entry point that the R package calls."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(__name__, submod_attrs={"bridge": ["as_svydesign", "load", "run"]})
