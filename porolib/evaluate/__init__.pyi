from .correlation import correlate as correlate
from .correlation import effective_size as effective_size
from .metrics import nrmse as nrmse
from .metrics import scores as scores
from .splits import block_split as block_split
from .splits import depth_blocks as depth_blocks
from .splits import random_split as random_split
from .splits import well_split as well_split
