"""What all policies share: a readable name, and a JSON form for the ledger."""

import dataclasses
import importlib
import json
from collections.abc import Mapping
from typing import Any, ClassVar

from ..errors import InputError, some


@dataclasses.dataclass(frozen=True, repr=False)
class Policy:
    """A rule and its settings. ``jobs`` says where it applies: survey, pilot or selection."""

    jobs: ClassVar[tuple[str, ...]] = ()

    def __repr__(self) -> str:
        changed = (f for f in dataclasses.fields(self) if getattr(self, f.name) != f.default)
        return f"{type(self).__name__}({', '.join(f'{f.name}={_brief(getattr(self, f.name))}' for f in changed)})"

    def _settle(self, **checked: Any) -> None:
        """Replace settings with their checked values, from ``__post_init__``."""
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    def to_json(self) -> dict[str, Any]:
        """The policy as plain data."""
        return json.loads(json.dumps({"name": type(self).__name__, **dataclasses.asdict(self)}))


def _brief(value: Any) -> str:
    text = f"{value:g}" if isinstance(value, float) else repr(value)
    return text if len(text) <= 40 else "..."


def policy_from_json(stored: Mapping[str, Any]) -> Any:
    """The policy that ``to_json`` described."""
    settings = dict(stored)
    found = getattr(importlib.import_module(__name__.partition(".")[0]), name := settings.pop("name"), None)
    if not (isinstance(found, type) and issubclass(found, Policy)):
        raise InputError(f"The policy {name!r} is not in this version of surveybandit. Upgrade the package.")
    return found(**settings)


def check_policy(policy: Any, job: str) -> Any:
    """Refuse anything but a policy that suits the job."""
    if isinstance(policy, type) and issubclass(policy, Policy):
        raise InputError(f"Write the policy with its brackets: {policy.__name__}().")
    if not isinstance(policy, Policy):
        raise InputError(f"policy must be a policy, such as Thompson() or SparseUCB(); found {policy!r:.80}.")
    if job not in policy.jobs:
        raise InputError(f"{policy!r} is a {' or '.join(policy.jobs)} policy, and this job needs a {job} policy.")
    return policy


def named_policies(policies: Any, job: str) -> dict[str, Any]:
    """One policy, a list or a dict of them, as a dict from name to policy."""
    if isinstance(policies, Mapping):
        pairs = [(str(name), policy) for name, policy in policies.items()]
    else:
        pairs = [(repr(policy), policy) for policy in (policies if isinstance(policies, list | tuple) else [policies])]
    names = [name for name, _ in pairs]
    if not pairs:
        raise InputError("policies is empty. Give at least one policy.")
    if repeated := sorted({name for name in names if names.count(name) > 1}):
        raise InputError(f"policies holds {some(repeated)} more than once. Name each one, or drop the repeat.")
    return {name: check_policy(policy, job) for name, policy in pairs}
