"""The optional dependencies, and what to tell a user who lacks one."""

from importlib.util import find_spec

from cpmines.errors import InputError

EXTRAS = {
    "plot": ("matplotlib", "matplotlib>=3.9"),
    "cluster": ("distributed", "dask[distributed]>=2025.1"),
}
"""The module that each extra brings, and its requirement as in pyproject.toml."""


def require_extra(extra: str, purpose: str) -> None:
    """The message names the requirement, since that installs alike however cpmines was got."""
    module, requirement = EXTRAS[extra]
    if find_spec(module) is None:
        raise InputError(f'{purpose} needs the {extra} extra: run pip install "{requirement}"')
