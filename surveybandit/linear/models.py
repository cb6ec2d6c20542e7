"""Which model a policy means."""

from typing import Any

from ..policies.linear import LinUCB, SelectLinUCB
from .lasso import LassoModel
from .ridge import RidgeModel
from .sparse import SparseModel
from .terms import Pairs
from .vocabulary import Vocabulary

Model = RidgeModel | SparseModel


def model_for(policy: Any, vocabulary: Vocabulary, pairs: Pairs, binary: bool) -> Model:
    if isinstance(policy, LinUCB):
        return RidgeModel(vocabulary, pairs, binary, policy.alpha, policy.ridge)
    if isinstance(policy, SelectLinUCB):
        return LassoModel(vocabulary, pairs, binary, policy.alpha, policy.ridge, policy.at)
    return SparseModel(vocabulary, pairs, binary)
